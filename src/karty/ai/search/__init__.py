"""Reasoning about hidden cards, and the bots that look ahead."""
