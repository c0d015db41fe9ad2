"""The result of one game is a row of numbers, whose layout is defined here for both engines.

A row has the `GAME_COLUMNS`, and then the `PLAYER_COLUMNS` once for each player.
"""

from typing import Any

GAME_COLUMNS = ("turns", "decisions", "at_limit")
PLAYER_COLUMNS = ("seat", "score", "place")
FIRST_PLAYER, PLAYER_WIDTH = len(GAME_COLUMNS), len(PLAYER_COLUMNS)

TURNS, DECISIONS, AT_LIMIT = range(FIRST_PLAYER)
SEATS, SCORES, PLACES = (
    slice(FIRST_PLAYER + column, None, PLAYER_WIDTH) for column in range(PLAYER_WIDTH)
)
"""The slices of a row that hold one column for every player."""


def empty_rows(games: int, players: int) -> Any:
    """Return a NumPy array of zeros, with a row to hold the result of each game."""
    import numpy as np

    return np.zeros((games, FIRST_PLAYER + PLAYER_WIDTH * players), np.int32)


def address_of(rows: Any, games: int, players: int) -> int:
    """Check that a kernel can safely fill this array of result rows, and return its address."""
    pattern = empty_rows(0, players)
    assert (rows.shape, rows.dtype) == ((games, pattern.shape[1]), pattern.dtype)
    assert rows.flags.c_contiguous
    return int(rows.ctypes.data)
