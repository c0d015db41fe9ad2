"""This package turns the text that names a player into a strategy that plays in a seat.

It loads users' code, runs that code in processes of its own, and describes its faults.
"""
