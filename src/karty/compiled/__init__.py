"""This package holds the compiled engine: Numba kernels that play games in bulk.

It also holds the parts that the kernels share. Importing the package loads nothing. Numba is loaded
with the module `jit`, when a kernel is first needed.
"""
