"""This package holds the self-taught bots `learned` and `brisk`, and their neural network."""
