"""This package is the self-taught bot `learned`: its network's inputs, weights and strategy."""
