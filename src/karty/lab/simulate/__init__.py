"""Seat any strategies at a game, and learn how often each wins."""
