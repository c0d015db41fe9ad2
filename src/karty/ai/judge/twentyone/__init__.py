"""This package judges actions in Oczko and Blackjack, for hints and reviews."""
