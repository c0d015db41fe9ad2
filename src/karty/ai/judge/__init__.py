"""This package judges moves for hints, reviews and the coach, and names players' bad habits."""
