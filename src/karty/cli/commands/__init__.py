"""Each module of this package defines one command, or a few that belong together."""
