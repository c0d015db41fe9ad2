"""This package is `karty check`, which finds out beforehand how work would fare in a tournament."""
