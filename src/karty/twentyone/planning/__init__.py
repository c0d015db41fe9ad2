"""Hands and turns as arrays, and the optimal player's plan. These modules load NumPy."""
