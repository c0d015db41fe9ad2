"""The judge of moves in Oczko and Blackjack."""
