"""This package tracks the people at a table: their pages, their presence and their activity."""
