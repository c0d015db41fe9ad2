"""The people at a table: their pages, and whether they are there and paying attention."""
