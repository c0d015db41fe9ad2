"""This package holds the compiled players, and the table that asks each seat in turn."""
