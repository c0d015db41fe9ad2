"""The judge of moves, which hints, reviews and the coach ask, and the habits that it names."""
