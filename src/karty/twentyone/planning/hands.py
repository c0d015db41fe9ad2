"""Every hand that the rules allow, numbered, with the hand that each further card leads to."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from karty.twentyone.cards import Card, full_deck, total_of
from karty.twentyone.rules import TWENTY_ONE, Rules

Floats = NDArray[np.float64]
Integers = NDArray[np.integer[Any]]
Booleans = NDArray[np.bool_]

EMPTY = 0
"""The number of the hand without cards."""
BUST = TWENTY_ONE + 1
"""Stands for every total above 21."""


class Hands:
    """Hands are told apart only by how many cards of each kind they hold.

    A kind is all the cards that the rules treat alike, such as twos and jacks in Oczko. A hand has
    a higher number than any with fewer cards, and the last number, `bust`, is every hand above 21.
    """

    def __init__(self, rules: Rules) -> None:
        deck = full_deck(rules)
        aces_differ = rules.soft_aces or rules.persian_eye
        traits = [(card.pips, aces_differ and card.rank == "A") for card in deck]
        kinds = sorted(set(traits))
        self.kind_of = [kinds.index(trait) for trait in traits]
        """The kind of each card, by its code."""
        self.pips: Integers = np.array([pips for pips, _ in kinds])
        """The pips of each kind."""
        self.in_deck: Integers = np.bincount(self.kind_of)
        """How many cards of each kind there are."""
        self.full_deck: Floats = self.in_deck[:, None].astype(np.float64)
        """The same as a column, the form in which a turn's arithmetic takes its decks."""

        examples = [deck[traits.index(kind)] for kind in kinds]
        numbers, totals, after = _enumerate(examples, self.in_deck.tolist(), rules)
        self.bust = len(numbers)
        self.counts: Integers = np.array([*numbers, [0] * len(kinds)])
        """By hand and kind."""
        self.totals: Integers = np.array([*totals, BUST])
        self.after: Integers = np.array([*after, [-1] * len(kinds)]) % (self.bust + 1)
        """By hand and the kind of the next card; `bust` also where the hand has all of a kind."""
        sizes = self.counts[: self.bust].sum(axis=1)
        self.by_size = [np.flatnonzero(sizes == size) for size in range(sizes.max() + 1)]
        """The hands of no cards, of one card, and so on."""
        self.code_of_kind: Integers = np.cumprod([1, *(self.in_deck[:-1] + 1)])
        self.codes: Integers = self.counts @ self.code_of_kind
        """Any set of cards as one number, with a digit for each kind, so that codes add up."""
        self._by_code = self.codes[: self.bust].argsort()

    def __len__(self) -> int:
        return self.bust + 1

    def number(self, cards: tuple[Card, ...]) -> int:
        hand = EMPTY
        for card in cards:
            hand = int(self.after[hand, self.kind_of[card.code]])
        return hand

    def with_codes(self, codes: Integers) -> Integers:
        """The hands that have these codes; `bust` for other sets of cards."""
        places = np.searchsorted(self.codes[self._by_code], codes)
        nearest = self._by_code.take(places, mode="clip")
        return np.where(self.codes[nearest] == codes, nearest, self.bust)

    def decks_without(self, codes: Integers) -> Floats:
        """By kind, what is left of the deck once the cards with each code are gone."""
        gone = codes // self.code_of_kind[:, None] % (self.in_deck[:, None] + 1)
        left: Floats = self.full_deck - gone
        return left


@lru_cache(maxsize=8)
def hands_under(rules: Rules) -> Hands:
    return Hands(rules)


def _enumerate(
    examples: list[Card], in_deck: list[int], rules: Rules
) -> tuple[dict[tuple[int, ...], int], list[int], list[list[int]]]:
    """Search breadth first from the empty hand; -1 marks a card that leads to no hand."""
    queue: list[tuple[tuple[int, ...], tuple[Card, ...]]] = [((0,) * len(examples), ())]
    numbers, totals, after = {queue[0][0]: EMPTY}, [0], []
    for counts, cards in queue:
        row = []
        for kind, card in enumerate(examples):
            grown = (*counts[:kind], counts[kind] + 1, *counts[kind + 1 :])
            if grown not in numbers and grown[kind] <= in_deck[kind]:
                total = total_of((*cards, card), rules)
                if total <= TWENTY_ONE:
                    numbers[grown] = len(numbers)
                    totals.append(total)
                    queue.append((grown, (*cards, card)))
            row.append(numbers.get(grown, -1))
        after.append(row)
    return numbers, totals, after
