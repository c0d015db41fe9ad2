"""English and Polish: messages, and cards and events in words."""

from karty.text.words import Words

__all__ = ["Words"]
