"""This package implements `karty coach`, which finds the habits that cost a player most."""
