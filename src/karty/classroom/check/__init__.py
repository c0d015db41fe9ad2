"""`karty check`: what a tournament would make of some work, before it counts."""
