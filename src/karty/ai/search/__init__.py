"""This package infers where hidden cards may be, and holds the bots that use Monte Carlo search."""
