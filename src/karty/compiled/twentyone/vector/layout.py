"""These constants are where each part of an observation begins. docs/learning.md describes them."""

from karty.core.cards import RANKS
from karty.core.match import part_offsets
from karty.twentyone.rules import TWENTY_ONE

TOO_HIGH = TWENTY_ONE + 1
TOTAL, BEST, HAND, SEEN, SEAT = part_offsets(TOO_HIGH + 1, TOO_HIGH, len(RANKS), len(RANKS))
LATER_SEATS, LEADERS, FULL_WIDTH = range(SEAT + 1, SEAT + 4)
"""The indices that follow `SEAT` in the full observation, and that observation's length.

The full observation holds the seat as one number, whereas the basic one holds it one-hot.
"""
