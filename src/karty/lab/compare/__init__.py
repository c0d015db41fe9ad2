"""This package implements `karty compare`, which finds out which of two players is better."""
