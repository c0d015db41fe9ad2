"""A person at the keyboard: questions, typed moves and narration."""
