"""This package writes the results as text, pages and spreadsheets, for teacher and students."""
