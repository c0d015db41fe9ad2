"""The compiled engine: Numba kernels that play games in bulk, and the parts that they share.

Importing this package loads nothing. Numba is loaded with `jit`, when a kernel is first needed.
"""
