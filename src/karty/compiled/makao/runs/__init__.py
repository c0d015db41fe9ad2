"""This package plays batches of games, and connects the kernel with Python strategies."""
