"""This package plays many compiled rounds of twenty-one side by side, for learning agents."""
