"""This package implements `karty play`: who sits where, who may see what, and the game loop."""
