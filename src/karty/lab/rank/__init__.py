"""This package implements `karty rank`, which rates several players against each other."""
