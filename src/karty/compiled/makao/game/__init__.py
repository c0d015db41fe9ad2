"""One game as a record of numbers: the compiled twin of the engine."""
