"""The layout of a learning agent's observation is defined here, as docs/learning.md describes it.

Each part has a name, and a shape as in NumPy. This module loads neither NumPy nor Numba.
"""

from math import prod

from karty.core.cards import FACES
from karty.core.match import part_offsets
from karty.makao.cards.codes import JOKER
from karty.makao.engine.actions import DEMANDS
from karty.makao.engine.turn import Phase
from karty.makao.rules import SEATS

_ONE_NUMBER, _BY_SEAT = (), (SEATS[-1],)

PARTS: dict[str, tuple[int, ...]] = {
    **dict.fromkeys(("hand", "pile"), (JOKER + 1,)),
    "top": (len(FACES),),
    "demand": (len(DEMANDS),),
    "phase": (len(Phase),),
    **dict.fromkeys(("draw", "wait", "goes_back", "demand_turns", "played", "stock"), _ONE_NUMBER),
    **dict.fromkeys(("sizes", "waits"), _BY_SEAT),
    # The basic observation ends here. Its last two parts have only as many numbers as seats.
    **dict.fromkeys(("finished", "surprises"), _BY_SEAT),
    **dict.fromkeys(("seats", "is_reversed", "skip", "draws"), _ONE_NUMBER),
    **dict.fromkeys(("top_is_joker", "turns_left", "last_player"), _ONE_NUMBER),
    "unlikely": (SEATS[-1], len(FACES)),
}
"""The parts of the full observation, in order. Seats are counted from the agent's own."""

STARTS = dict(zip(PARTS, part_offsets(*map(prod, PARTS.values())), strict=False))
"""The index at which each part begins."""
