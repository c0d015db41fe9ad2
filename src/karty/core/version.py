"""This module holds the package's version number."""

VERSION = "0.3.0"
