"""This package holds what every game needs, such as cards, decks, options and the referee."""
