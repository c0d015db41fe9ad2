"""This package runs live tables: who sits where, their games, and what each page is sent."""
