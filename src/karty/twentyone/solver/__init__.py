"""The rules and the players as arrays, for the kernel and the solver. These modules load NumPy."""
