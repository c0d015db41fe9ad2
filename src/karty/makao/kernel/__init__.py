"""Makao compiled with Numba, for bulk simulation and search. Importing a module here loads Numba.

A set of cards is a bit mask by card code. An action is its place in `TURN_ACTIONS`.
"""
