"""What every game needs: cards, decks, random streams, options, errors and the referee."""
