"""Many compiled games of Makao side by side, for learning agents. Its modules load Numba."""
