"""This package models hands and turns as NumPy arrays, and computes the optimal player's plan."""
