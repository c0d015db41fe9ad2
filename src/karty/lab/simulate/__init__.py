"""This package implements `karty simulate`, which measures how often each strategy wins."""
