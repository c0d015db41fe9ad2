"""This package holds `Strategy`, the `Player` that follows one, and the simple bots."""
