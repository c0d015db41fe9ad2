"""This package judges moves in Makao and its related games."""
