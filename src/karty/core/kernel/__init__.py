"""What the compiled engines share. Every module here but `cache` loads Numba."""
