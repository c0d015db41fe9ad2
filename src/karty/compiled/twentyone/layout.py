"""This module lays out the NumPy records of the twenty-one kernel.

Their shapes are fixed, which lets the compiler work out addresses in advance.
"""

import numpy as np

from karty.core.cards import FACES
from karty.twentyone.method import DecisionMethod
from karty.twentyone.planning.hands import BUST
from karty.twentyone.rules import SEATS

CARDS = len(FACES)
ROUNDS = 64
"""The number of rounds that one `BATCH` record plays side by side, each in its own *lane*."""
ASKED = len(DecisionMethod)
"""The value that replaces a `DecisionMethod` for a player that decides outside the kernel."""

_SEATS = SEATS[-1]
_KINDS = 16  # There are at most 13 kinds of card, and this rounds that up to a power of two.
# Even unlimited cards of 1 to 21 pips, with 4 soft aces, make only 11,116 different hands.
_HANDS = 2**14

SETUP = np.dtype(
    [
        ("seats", np.int64),
        ("open_cards", np.bool_),
        ("deck", np.uint8, CARDS),  # the kind of each card, before the shuffle
        ("codes", np.uint8, CARDS),  # the code of each card, before the shuffle
        ("deck_pips", np.int64),  # the sum of the pips of the whole deck
        ("pips", np.uint8, _KINDS),
        ("after", np.uint16, (_HANDS, _KINDS)),  # the next hand, by hand and kind of card taken
        ("totals", np.uint8, _HANDS),
        ("too_high", np.uint8, _HANDS),  # how many of the 52 cards take each hand past 21
        ("methods", np.uint8, _SEATS),  # each player's `DecisionMethod`, or `ASKED`
        # The bit set of totals on which a card may be taken, by player, seat and best total so far.
        ("takes", np.uint32, (_SEATS, _SEATS, BUST)),
    ],
    align=True,
)
"""The rules and the players, which the kernel only reads."""

BATCH = np.dtype(
    [
        ("keys", np.uint64, ROUNDS),  # the key of each round's random streams
        ("streams", np.uint64, ROUNDS),  # the stream that shuffles the seats, and then the deck
        ("picks", np.uint32, ROUNDS),  # the index chosen by the current step of a shuffle
        ("order", np.uint8, (_SEATS, ROUNDS)),  # the player in each seat
        ("deck", np.uint8, (CARDS, ROUNDS)),
        ("settled", np.uint64),  # how many cards, from the top of every deck, are shuffled
        ("totals", np.uint8, (_SEATS, ROUNDS)),
        # These stay together: with `totals` among them, the loop that fills them is not vectorised.
        ("dealt", np.uint8, ROUNDS),  # how many cards have been taken from the deck
        ("last_hand", np.uint16, ROUNDS),  # the hand of the seat that played last
        ("best", np.uint8, ROUNDS),  # the best total so far that is not above 21
        ("leaders", np.uint8, ROUNDS),  # how many seats have the best total
        ("stands", np.uint8, ROUNDS),  # how many seats were offered a card and declined it
    ],
    align=True,
)
"""The state of `ROUNDS` rounds that are played side by side. The last index is a round's lane."""

PROGRESS = np.dtype(
    [
        ("codes", np.uint8, (ROUNDS, CARDS)),  # the cards' codes, whereas `deck` has their kinds
        ("seat", np.uint8, ROUNDS),  # the seat on turn, or the number of seats at the round's end
        ("hand", np.uint16, ROUNDS),  # the hand of the seat on turn
        ("starts", np.uint8, (ROUNDS, _SEATS + 1)),  # the place in the deck where each turn began
        ("ahead", np.uint8, CARDS),  # the totals that the asked seat would have, card by card
    ],
    align=True,
)
"""The extra state that a `BATCH` needs if each of its rounds is to stop and resume separately."""

COUNTS = np.dtype(
    [
        ("decisions", np.int64),
        ("results", np.int64, (_SEATS, _SEATS, 2)),  # the rounds lost and won, by seat and player
        # These are the rounds that two players both won, indexed by the later-seated player first.
        ("shared_wins", np.int64, (_SEATS, _SEATS)),
        ("rows", np.int64),  # the address of `KernelBatch.rows`, or 0
        ("rows_written", np.int64),
    ],
    align=True,
)
"""The totals of the finished rounds."""


def record(layout: np.dtype[np.void], **fields: object) -> np.void:
    """Return a new record of this layout, which is all zeros except for the given `fields`.

    An array that is smaller than its field fills the lowest indices along each axis.
    """
    records = np.zeros(1, layout)
    for name, value in fields.items():
        array = np.asarray(value)
        corner = [slice(size) for size in (1, *array.shape)]
        records[name][*corner] = array
    only: np.void = records[0]
    return only
