"""This package is twenty-one compiled with Numba."""
