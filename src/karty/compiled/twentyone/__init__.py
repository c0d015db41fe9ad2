"""Twenty-one on the compiled engine."""
