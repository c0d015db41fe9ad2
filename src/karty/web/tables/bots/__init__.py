"""This package decides when a table's bots move, and on which threads they think."""
