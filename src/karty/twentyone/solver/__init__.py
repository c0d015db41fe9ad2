"""This package computes exact odds and decision charts. Every module but `odds` loads NumPy."""
