"""Batches of games, and the way between the kernel and Python's seats."""
