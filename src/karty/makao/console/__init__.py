"""This package lets a person play at the keyboard. It shows the table, and reads typed moves."""
