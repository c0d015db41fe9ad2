"""This package holds the bots that search or learn, their trainer, and the judge of moves."""
