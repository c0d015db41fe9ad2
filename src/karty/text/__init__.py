"""This package puts messages, cards and events into English or Polish."""

from karty.text.words import Words

__all__ = ["Words"]
