"""This module renders the games of an environment as text."""

from typing import Any

import numpy as np

from karty.compiled.lockstep.tables import NOBODY, Tables
from karty.compiled.result_rows import SCORES, SEATS
from karty.core.errors import unknown_name_error

RENDER_METADATA: dict[str, Any] = {"render_modes": ["ansi", "human"], "render_fps": 1}
"""The part of an environment's `metadata` that is about rendering."""


def checked_render_mode(mode: str | None) -> str | None:
    """Return the render mode, or raise `InputError` if it is not "ansi", "human" or None."""
    if mode not in (None, *RENDER_METADATA["render_modes"]):
        raise unknown_name_error("render mode", mode, RENDER_METADATA["render_modes"])
    return mode


def describe(tables: Tables, table: int) -> str:
    """Return the position as the seat on turn sees it, or the scores if the game is over."""
    if tables.asked[table] == NOBODY:
        result = tables.results[table]
        return f"game over: scores {result[SCORES][np.argsort(result[SEATS])].tolist()}"
    view = tables.view(table)
    return f"{view}\nlegal: {' '.join(view.legal_actions())}"
