"""This package implements the `karty` command line."""

from karty.cli.app import main

__all__ = ["main"]
