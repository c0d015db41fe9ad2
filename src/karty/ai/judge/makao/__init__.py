"""The judge of moves in Makao and its relatives."""
