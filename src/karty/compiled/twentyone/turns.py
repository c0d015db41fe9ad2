"""These functions play one seat's turn in one round of a batch."""

import numpy as np

from karty.compiled.jit import Record, inlined, inner
from karty.compiled.streams import advanced, derive, scaled
from karty.compiled.twentyone.layout import CARDS
from karty.compiled.twentyone.shuffles import settle_next_card
from karty.core.streams import FIRST_SEAT
from karty.twentyone.method import DecisionMethod
from karty.twentyone.planning.hands import BUST, EMPTY
from karty.twentyone.planning.plan import Plan
from karty.twentyone.rules import TWENTY_ONE

_QUICK_CARDS = 5
"""The number of cards that `_take_quickly` looks at. Nearly every turn takes no more."""


@inlined
def play_turn(setup: Record, plan: Plan, batch: Record, lane: int, seat: np.uint64) -> np.uint16:
    """Play the whole turn of a player that has a `DecisionMethod`, and return its final hand."""
    player = batch.order[seat, lane]
    takes = setup.takes[player, seat, batch.best[lane]]
    hand, first = np.uint16(EMPTY), batch.dealt[lane]
    if setup.methods[player] == DecisionMethod.TABLE and first <= CARDS - _QUICK_CARDS:
        hand = _take_quickly(setup, batch, lane, takes)
    if takes >> setup.totals[hand] & 1:
        hand = take_one_by_one(setup, plan, batch, lane, seat, hand, first)
    return hand


@inlined
def take_card(setup: Record, batch: Record, lane: int, hand: np.uint16) -> np.uint16:
    """Deal the next card of this lane's deck to `hand`, and return the new hand's number."""
    if batch.dealt[lane] == batch.settled:
        settle_next_card(batch)
    longer_hand: np.uint16 = setup.after[hand, batch.deck[batch.dealt[lane], lane]]
    batch.dealt[lane] += 1
    return longer_hand


@inlined
def keep_hand(setup: Record, batch: Record, lane: int, seat: np.uint64, hand: np.uint16) -> None:
    """Store the seat's final hand and its total in this lane of the batch."""
    batch.last_hand[lane] = hand
    batch.totals[seat, lane] = setup.totals[hand]


@inlined
def note_total(batch: Record, lane: int, total: int) -> None:
    """Update this lane's `best`, `leaders` and `stands` with a seat's final total.

    It uses `&` and sums rather than `and` and `if`, so that a loop that calls it vectorises.
    """
    best = batch.best[lane]
    counts = total != BUST
    beats = counts & (total > best)
    batch.leaders[lane] = (0 if beats else batch.leaders[lane]) + (counts & (total >= best))
    batch.best[lane] = total if beats else best
    batch.stands[lane] += counts & (batch.dealt[lane] < CARDS)


@inlined
def _take_quickly(setup: Record, batch: Record, lane: int, takes: int) -> np.uint16:
    """Take up to `_QUICK_CARDS` cards while the total is in the set `takes`. Return the hand.

    It looks at all these cards, and keeps those that the player would have asked for. That avoids a
    branch on "another card?", which no processor can predict.
    """
    first = batch.dealt[lane]
    while np.int64(batch.settled) < first + _QUICK_CARDS:
        settle_next_card(batch)
    hand = longer_hand = np.uint16(EMPTY)
    wants, taken = 1, 0
    for step in range(_QUICK_CARDS):
        wants &= takes >> setup.totals[longer_hand]
        longer_hand = setup.after[longer_hand, batch.deck[first + step, lane]]
        hand = longer_hand if wants else hand
        taken += wants
    batch.dealt[lane] = first + taken
    return hand


@inlined
def take_one_by_one(
    setup: Record,
    plan: Plan,
    batch: Record,
    lane: int,
    seat: np.uint64,
    hand: np.uint16,
    first: int,
) -> np.uint16:
    """Play the rest of a turn card by card, by any `DecisionMethod`, and return the final hand.

    `first` is the index in the deck at which the turn began.
    """
    player = batch.order[seat, lane]
    method, takes = setup.methods[player], setup.takes[player, seat, batch.best[lane]]
    coin = derive(batch.keys[lane], FIRST_SEAT + int(seat))
    while batch.dealt[lane] < CARDS and takes >> setup.totals[hand] & 1:
        seen = range(0 if setup.open_cards else first, batch.dealt[lane])
        if method == DecisionMethod.COIN:
            coin = advanced(coin)
            wants = scaled(coin, 2) == 1
        elif method == DecisionMethod.COUNTING:
            wants = _mean_card_fits(setup, batch, lane, hand, seen)
        elif method == DecisionMethod.CAUTIOUS:
            wants = _every_card_fits(setup, batch, lane, hand, seen)
        elif method == DecisionMethod.OPTIMAL:
            row = plan.rows[seat, batch.best[lane], batch.leaders[lane]]
            wants = plan.takes[row + plan.by_last_hand[seat] * batch.last_hand[lane], hand]
        else:
            wants = True
        if not wants:
            break
        hand = take_card(setup, batch, lane, hand)
    return hand


@inner
def _mean_card_fits(setup: Record, batch: Record, lane: int, hand: np.uint16, seen: range) -> bool:
    """Return whether the hand's total plus the mean pips of the unseen cards is at most 21.

    `seen` holds the indices in the deck of the cards that the player has seen.
    """
    pips, cards = setup.deck_pips, CARDS - len(seen)
    for place in seen:
        pips -= setup.pips[_card_at(batch, lane, place)]
    return bool(pips <= (TWENTY_ONE - setup.totals[hand]) * cards)


@inner
def _every_card_fits(setup: Record, batch: Record, lane: int, hand: np.uint16, seen: range) -> bool:
    """Return whether no unseen card would take the hand above 21.

    `seen` holds the indices in the deck of the cards that the player has seen.
    """
    too_high = int(setup.too_high[hand])
    for place in seen:
        too_high -= setup.totals[setup.after[hand, _card_at(batch, lane, place)]] == BUST
    return too_high == 0


@inlined
def _card_at(batch: Record, lane: int, place: int) -> np.uint8:
    """Return the kind of the card at index `place` of this lane's deck."""
    # An unsigned index spares Numba's test for a negative one.
    kind: np.uint8 = batch.deck[np.uint64(place), lane]
    return kind
