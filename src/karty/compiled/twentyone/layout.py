"""The memory of the kernel. Fixed shapes let the compiler work out addresses beforehand."""

import numpy as np

from karty.core.cards import FACES
from karty.twentyone.method import DecisionMethod
from karty.twentyone.planning.hands import BUST
from karty.twentyone.rules import SEATS

CARDS = len(FACES)
ROUNDS = 64
"""How many rounds make a batch."""
ASKED = len(DecisionMethod)
"""In place of a `DecisionMethod`, for a player whose decisions are made outside the kernel."""

_SEATS = SEATS[-1]
_KINDS = 16  # A power of two, for the 13 that there can be.
_HANDS = 2**14  # Even a deck with no end of cards of 1 to 21 pips, and 4 soft aces, has 11,116.

SETUP = np.dtype(
    [
        ("seats", np.int64),
        ("open_cards", np.bool_),
        ("deck", np.uint8, CARDS),  # the kind of each card, before the shuffle
        ("codes", np.uint8, CARDS),  # and its code
        ("deck_pips", np.int64),
        ("pips", np.uint8, _KINDS),
        ("after", np.uint16, (_HANDS, _KINDS)),  # as in `Hands`
        ("totals", np.uint8, _HANDS),
        ("too_high", np.uint8, _HANDS),  # how many of the 52 cards take each hand past 21
        ("methods", np.uint8, _SEATS),  # by player
        ("takes", np.uint32, (_SEATS, _SEATS, BUST)),  # by player, seat and best: a bit per total
    ],
    align=True,
)
"""The rules and the players; only read."""

BATCH = np.dtype(
    [
        ("keys", np.uint64, ROUNDS),
        ("streams", np.uint64, ROUNDS),  # of the shuffle under way: the seats', then the deck's
        ("picks", np.uint32, ROUNDS),
        ("order", np.uint8, (_SEATS, ROUNDS)),  # the player in each seat
        ("deck", np.uint8, (CARDS, ROUNDS)),
        ("settled", np.uint64),  # how many cards, from the top of every deck, are shuffled
        ("totals", np.uint8, (_SEATS, ROUNDS)),
        # These stay together: with `totals` among them, the loop that fills them is not vectorised.
        ("dealt", np.uint8, ROUNDS),
        ("last_hand", np.uint16, ROUNDS),  # of the seat that played last
        ("best", np.uint8, ROUNDS),
        ("leaders", np.uint8, ROUNDS),  # how many seats have the best total
        ("stands", np.uint8, ROUNDS),  # how many seats were asked, and said no
    ],
    align=True,
)
"""Rounds in play, side by side: the last index is the round's lane."""

PROGRESS = np.dtype(
    [
        ("codes", np.uint8, (ROUNDS, CARDS)),  # each deck's very cards, where `deck` has kinds
        ("seat", np.uint8, ROUNDS),  # on turn; the number of seats once the round is over
        ("hand", np.uint16, ROUNDS),  # of the seat on turn
        ("starts", np.uint8, (ROUNDS, _SEATS + 1)),  # the place in the deck where each turn began
    ],
    align=True,
)
"""What a `BATCH` needs besides, if each of its rounds is to stop and go on by itself."""

COUNTS = np.dtype(
    [
        ("decisions", np.int64),
        ("results", np.int64, (_SEATS, _SEATS, 2)),  # by seat and player: lost, won
        ("shared_wins", np.int64, (_SEATS, _SEATS)),  # by the later player and the earlier one
        ("rows", np.int64),  # the address of `KernelBatch.rows`, or 0
        ("rows_written", np.int64),
    ],
    align=True,
)
"""What the finished rounds add up to."""


def record(layout: np.dtype[np.void], **fields: object) -> np.void:
    """A record of zeros, with each of the `fields` put in the first corner of its space."""
    records = np.zeros(1, layout)
    for name, value in fields.items():
        array = np.asarray(value)
        corner = [slice(size) for size in (1, *array.shape)]
        records[name][*corner] = array
    only: np.void = records[0]
    return only
