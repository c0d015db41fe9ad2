"""`karty tune`: the best values of a strategy's parameters."""
