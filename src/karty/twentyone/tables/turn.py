"""The arithmetic of one seat's turn, in many situations at once.

The last index of every array is the situation. `decks` holds the cards left, by kind, when the
turn begins; a single column stands for the same deck in every situation.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from karty.twentyone.tables.hands import BUST, EMPTY, Booleans, Floats, Hands, Integers

LEAST_GAIN = 1e-12
"""What a card must gain to be taken: exact ties occur, and rounding must not break them."""

Willingness = Callable[[Integers], Floats | Booleans]
"""The chance that a player takes a card, for each of some hands and each situation."""


class Step(NamedTuple):
    """The hands of one size that a turn may pass through, with the chances of what happens."""

    hands: Integers
    stands: Floats
    takes: Floats


def walk(hands: Hands, decks: Floats, willingness: Willingness) -> Iterator[Step]:
    """Follow a turn card by card."""
    held, chances = np.array([EMPTY]), np.ones((1, decks.shape[1]))
    while len(held):
        takes = chances * willingness(held)
        yield Step(held, chances - takes, takes)
        going_on = takes.any(axis=1)
        held, chances = _deal(hands, decks, held[going_on], takes[going_on])


def _deal(hands: Hands, decks: Floats, held: Integers, takes: Floats) -> tuple[Integers, Floats]:
    """The hands not above 21 that one more card gives, and their chances."""
    after = hands.after[held]
    grown = np.unique(after[after != hands.bust])
    chances = np.zeros((len(grown), takes.shape[1]))
    for kind in range(len(decks)):
        fits = after[:, kind] != hands.bust
        drawn = chance_of(kind, hands, decks, held[fits])
        chances[np.searchsorted(grown, after[fits, kind])] += takes[fits] * drawn
    return grown, chances


def chance_of(kind: int, hands: Hands, decks: Floats, held: Integers) -> Floats:
    """The chance that the next card is of this kind, for hands that are all of one size."""
    size = hands.counts[held[:1]].sum()
    already = np.arange(hands.in_deck[kind] + 1)[:, None]
    by_count = np.maximum(decks[kind] - already, 0) / (decks.sum(axis=0) - size)
    chances: Floats = by_count[hands.counts[held, kind]]
    return chances


def final_totals(hands: Hands, decks: Floats, willingness: Willingness) -> Floats:
    """The chance of ending on each total, `BUST` last."""
    chances = sum(
        by_total(hands, step.hands, step.stands) for step in walk(hands, decks, willingness)
    )
    assert isinstance(chances, np.ndarray)
    chances[BUST] = np.maximum(1 - chances.sum(axis=0), 0)
    return chances


def by_total(hands: Hands, held: Integers, chances: Floats) -> Floats:
    """Add up the rows of hands that have the same total."""
    sums = np.zeros((BUST + 1, chances.shape[1]))
    totals = hands.totals[held]
    for total in np.unique(totals):
        sums[total] = chances[totals == total].sum(axis=0)
    return sums


def best_play(hands: Hands, decks: Floats, payoffs: Floats) -> tuple[Booleans, Floats]:
    """With which hands to take a card, and what the turn is then worth.

    `payoffs` is the worth of ending with each hand.
    """
    worth = payoffs.astype(np.float64)
    takes = np.zeros(worth.shape, np.bool_)
    for held in reversed(hands.by_size):
        if_taken = sum(
            chance_of(kind, hands, decks, held) * worth[hands.after[held, kind]]
            for kind in range(len(decks))
        )
        takes[held] = if_taken > worth[held] + LEAST_GAIN
        worth[held] = np.where(takes[held], if_taken, worth[held])
    return takes, worth[EMPTY]
