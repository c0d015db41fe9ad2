"""This package is Makao compiled with Numba.

A set of cards is a bit mask, with one bit for each card code. An action is its index in
`TURN_ACTIONS`. Only `compiler`, `limits`, `vector.encoding` and `vector.layout` can be imported
without loading Numba or NumPy.
"""
