"""The arithmetic of one seat's turn, in many situations at once.

The last index of every array is the situation. `decks` holds the cards left, by kind, when the
turn begins; a single column stands for the same deck in every situation.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from karty.twentyone.planning.hands import BUST, EMPTY, Booleans, Floats, Hands, Integers

LEAST_GAIN = 1e-12
"""What a card must gain to be taken: exact ties occur, and rounding must not break them."""
_ROUNDING = 1e-14

Willingness = Callable[[Integers], Floats | Booleans]
"""The chance that a player takes a card, for each of some hands and each situation."""


class HandsOfOneSize(NamedTuple):
    """The hands of one size that a turn may come to.

    Every order of a hand's cards is as likely to be dealt as any other, so the chance of an event
    is the product of `dealing` and the number of orders in which the player comes to that event.
    """

    hands: Integers
    dealing: Floats
    """The chance that the deck begins with the hand's cards, in one given order."""
    standing: Floats
    """In how many orders the player gets this far and stands; a coin makes fractions."""
    taking: Floats


def walk(hands: Hands, decks: Floats, willingness: Willingness) -> Iterator[HandsOfOneSize]:
    """Follow a turn card by card."""
    held, dealing, orders = np.array([EMPTY]), np.ones((1, decks.shape[1])), np.ones((1, 1))
    while len(held):
        taking = orders * willingness(held)
        step = HandsOfOneSize(held, dealing, orders - taking, taking)
        yield step
        after = hands.after[held]
        held, dealing, orders = deal(hands, decks, step, after, after != hands.bust)


def deal(
    hands: Hands, decks: Floats, step: HandsOfOneSize, results: Integers, wanted: Booleans
) -> tuple[Integers, Floats, Floats]:
    """Give a card to each hand that takes one; `results` and `wanted` are by hand and kind.

    Returns the distinct wanted results, with their `dealing` and their numbers of orders.
    """
    places, kinds = np.nonzero(wanted & step.taking.any(axis=1, keepdims=True))
    distinct, one_way, result = np.unique(
        results[places, kinds], return_index=True, return_inverse=True
    )
    orders = np.zeros((len(distinct), step.taking.shape[1]))
    for kind in range(len(decks)):
        orders[result[kinds == kind]] += step.taking[places[kinds == kind]]
    places, kinds = places[one_way], kinds[one_way]
    dealing = chance_of(kinds, hands, decks, step.hands[places])
    dealing *= step.dealing[places]
    return distinct, dealing, orders


def chance_of(kind: int | Integers, hands: Hands, decks: Floats, held: Integers) -> Floats:
    """The chance that the next card is of this kind, for hands that are all of one size."""
    cards_left = decks.sum(axis=0) - hands.counts[held[:1]].sum()
    # Few pairs of a kind and a count are distinct, so each is worked out once.
    pairs, pair = np.unique(hands.counts[held, kind] * len(decks) + kind, return_inverse=True)
    counts, kinds = np.divmod(pairs, len(decks))
    chances: Floats = (np.maximum(decks[kinds] - counts[:, None], 0) / cards_left)[pair]
    return chances


def final_totals(hands: Hands, decks: Floats, willingness: Willingness) -> Floats:
    """The chance of ending on each total, `BUST` last."""
    chances = sum(
        by_total(hands, step.hands, step.dealing, step.standing)
        for step in walk(hands, decks, willingness)
    )
    assert isinstance(chances, np.ndarray)
    rest = 1 - chances.sum(axis=0)
    chances[BUST] = rest * (rest > _ROUNDING)
    return chances


def by_total(hands: Hands, held: Integers, dealing: Floats, orders: Floats) -> Floats:
    """The chances of hands, added up for each total."""
    sums = np.zeros((BUST + 1, max(dealing.shape[1], orders.shape[1])))
    totals = hands.totals[held]
    for total in np.unique(totals):
        these = totals == total
        sums[total] = np.einsum("hs,hs->s", dealing[these], orders[these])
    return sums


def best_play(hands: Hands, decks: Floats, payoffs: Floats) -> tuple[Booleans, Floats]:
    """With which hands to take a card, and what the turn is then worth.

    `payoffs` is the worth of ending with each hand.
    """
    # Measured from a bust, which most cards lead to, and which then adds nothing to the sums.
    worth = (payoffs - payoffs[hands.bust]).astype(np.float64)
    takes = np.zeros(worth.shape, np.bool_)
    for held in reversed(hands.by_size):
        if_taken = np.zeros((len(held), worth.shape[1]))
        for kind, after in enumerate(hands.after[held].T):
            fits = after != hands.bust
            if_taken[fits] += chance_of(kind, hands, decks, held[fits]) * worth[after[fits]]
        takes[held] = if_taken > worth[held] + LEAST_GAIN
        worth[held] = np.where(takes[held], if_taken, worth[held])
    return takes, worth[EMPTY] + payoffs[hands.bust]
