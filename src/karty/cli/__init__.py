"""The `karty` command."""

from karty.cli.app import main

__all__ = ["main"]
