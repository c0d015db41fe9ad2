"""This package plays batches of games on threads, on processes or on a cluster."""
