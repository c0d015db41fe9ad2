"""The bots at a table: when they move, and on which threads they think."""
