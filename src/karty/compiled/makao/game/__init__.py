"""This package is the compiled counterpart of the Makao engine. A game is one NumPy record."""
