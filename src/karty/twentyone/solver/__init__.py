"""Exact odds and charts. Every module here but `odds` loads NumPy."""
