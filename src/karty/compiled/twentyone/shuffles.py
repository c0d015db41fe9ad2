"""These functions shuffle the seats and the decks, for all the rounds of a batch at once."""

import numpy as np

from karty.compiled.jit import Array, Record, inlined, inner
from karty.compiled.streams import advanced, derive, scaled
from karty.compiled.twentyone.layout import CARDS, ROUNDS
from karty.core.streams import DEALING, SEATING


@inner
def take_seats(batch: Record, seats: int, shuffled: bool) -> None:
    """Fill `batch.order` with the player in each seat of each lane, at random if `shuffled`."""
    for seat in range(seats):
        for lane in range(ROUNDS):
            batch.order[seat, lane] = seat
    if shuffled:
        for lane in range(ROUNDS):
            batch.streams[lane] = derive(batch.keys[lane], SEATING)
        for seat in range(seats - 1):
            _swap(batch, batch.order, np.uint64(seat), seats)


@inner
def collect_cards(batch: Record, cards: Array) -> None:
    """Reset every lane's deck to the unshuffled `cards`, and seed its random stream for dealing."""
    for place in range(CARDS):
        card = cards[place]
        for lane in range(ROUNDS):
            batch.deck[place, lane] = card
    for lane in range(ROUNDS):
        batch.streams[lane] = derive(batch.keys[lane], DEALING)
    batch.settled = 0


@inner
def settle_next_card(batch: Record) -> None:
    """Choose the next card of every lane's deck. Decks are shuffled only as far as is needed."""
    _swap(batch, batch.deck, batch.settled, CARDS)
    batch.settled += np.uint64(1)


@inlined
def _swap(batch: Record, items: Array, place: np.uint64, count: int) -> None:
    """Swap the item at `place` with a random one from `place` to `count - 1`, in every lane.

    This is one step of a Fisher–Yates shuffle. The first loop is separate so that it vectorises.
    """
    choices = np.uint32(count - np.int64(place))
    for lane in range(ROUNDS):
        batch.streams[lane] = state = advanced(batch.streams[lane])
        batch.picks[lane] = np.int64(place) + scaled(state, choices)  # type: ignore[arg-type]
    for lane in range(ROUNDS):
        other = batch.picks[lane]
        items[place, lane], items[other, lane] = items[other, lane], items[place, lane]
