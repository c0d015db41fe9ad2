"""Makao compiled with Numba. Importing any module here but `limits` loads Numba or NumPy.

A set of cards is a bit mask by card code. An action is its place in `TURN_ACTIONS`.
"""
