"""What the compiled engines share. Every module here but `batch` and `cache` loads Numba."""
