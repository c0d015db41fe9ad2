"""This package plays many compiled games of Makao side by side, for learning agents.

Its modules `rows` and `tables` load Numba.
"""
