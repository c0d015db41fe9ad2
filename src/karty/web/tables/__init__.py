"""Live tables: who sits where, their games, and what each page is told."""
