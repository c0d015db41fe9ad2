"""Seat any strategies at a game, and learn how often each wins."""

from karty.lab.simulation.run import simulate

__all__ = ["simulate"]
