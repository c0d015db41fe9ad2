"""This module deals the hidden cards for a compiled play-out, and decides who has won it."""

from collections.abc import Sequence

import numpy as np

from karty.ai.search.belief import REDRAWS, Pool
from karty.compiled.jit import Array, Record, inlined, inner
from karty.compiled.makao.game import board
from karty.compiled.streams import Key, advanced, derive, scaled
from karty.core.streams import DEALING, FIRST_SEAT

_HIDDEN_CARD = np.dtype(
    [(name, np.int64) for name in ("card", "pool_end", "seat", "unlikely")], align=True
)
"""A row of `hidden_cards`: a card, the index at which its pool ends, and a slot to be filled."""
_IN_STOCK = -1
"""The `seat` of a row whose card goes to the stock."""


def hidden_cards(pools: Sequence[Pool]) -> Array:
    """Return the pools as the array that `deal_hidden` takes, with one row for each card."""
    rows: list[tuple[int, int, int, int]] = []
    for pool in pools:
        end = len(rows) + len(pool.cards)
        places = [(slot.seat, slot.unlikely) for slot in pool.slots]
        places += [(_IN_STOCK, 0)] * (len(pool.cards) - len(places))
        rows += [(card, end, *place) for card, place in zip(pool.cards, places, strict=True)]
    return np.array(rows, _HIDDEN_CARD)


@inner
def deal_hidden(game: Record, rules: Record, hidden: Array, key: Key) -> None:
    """Deal the `hidden` cards at random into the rivals' hands and the stock of `game`.

    This is the compiled counterpart of `karty.ai.search.belief.deal_hidden`. It also fills in the
    searching seat's own hand, and seeds the game's random streams from `key`.
    """
    seen = game.seen
    for seat in range(rules.seats):
        game.memories[seat].rng = derive(key, FIRST_SEAT + seat)
        seen.sizes[seat] *= seat == seen.seat  # A rival's size is counted as its cards are dealt.
    game.hands[seen.seat], game.doubles[seen.seat] = seen.hand, seen.doubles
    game.jokers[seen.seat] = seen.jokers
    state = derive(key, DEALING)
    for place in range(len(hidden)):
        slot = other = hidden[place]
        for _ in range(1 + REDRAWS):
            state = advanced(state)
            other = hidden[place + scaled(state, slot.pool_end - place)]
            if not slot.unlikely >> other.card & 1:
                break
        slot.card, other.card = other.card, slot.card
        if slot.seat == _IN_STOCK:
            board.put_under_stock(game, slot.card)
        else:
            board.give(game, slot.seat, slot.card)
    game.dealing = state


@inlined
def is_ahead(end: Record, rules: Record, start: Record) -> bool:
    """Return whether the searching seat ends a play-out with fewer cards than every rival.

    `start` and `end` are the observations before and after the play-out. Rivals that had already
    gone out at the start do not count.
    """
    for seat in range(rules.seats):
        is_rival = seat != start.seat and not start.finished[seat]
        if is_rival and end.sizes[seat] <= end.sizes[start.seat]:
            return False
    return True
