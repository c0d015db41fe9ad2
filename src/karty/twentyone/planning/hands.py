"""This module numbers every possible hand, and tabulates which hand each further card leads to."""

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
"""The number of the empty hand."""
BUST = TWENTY_ONE + 1
"""The one total that stands for every total above 21."""


class Hands:
    """`Hands` numbers all the hands that the rules allow, and holds arrays that describe them.

    A *kind* is a group of cards that the rules treat alike, such as twos and jacks in Oczko. A hand
    is a multiset of kinds: two hands are the same if they hold equally many cards of each kind.

    Hands are numbered in order of size. The last number, `bust`, stands for every hand above 21.
    """

    def __init__(self, rules: Rules) -> None:
        """Enumerate every hand that is not bust under these rules, and build the arrays."""
        deck = full_deck(rules)
        aces_differ = rules.soft_aces or rules.persian_eye
        traits = [(card.pips, aces_differ and card.rank == "A") for card in deck]
        kinds = sorted(set(traits))
        self.kind_of = [kinds.index(trait) for trait in traits]
        """The kind of each card, indexed by the card's `code`."""
        self.pips: Integers = np.array([pips for pips, _ in kinds])
        """The pips of each kind."""
        self.in_deck: Integers = np.bincount(self.kind_of)
        """The number of cards of each kind in a full deck."""
        self.full_deck: Floats = self.in_deck[:, None].astype(np.float64)
        """`in_deck` as a column, which is the form of `decks` that `planning.turn` takes."""

        examples = [deck[traits.index(kind)] for kind in kinds]
        numbers, totals, after = _enumerate_hands(examples, self.in_deck.tolist(), rules)
        self.bust = len(numbers)
        """The hand number that stands for every hand above 21."""
        self.counts: Integers = np.array([*numbers, [0] * len(kinds)])
        """The number of cards of each kind in each hand, indexed by hand and kind."""
        self.totals: Integers = np.array([*totals, BUST])
        self.after: Integers = np.array([*after, [-1] * len(kinds)]) % (self.bust + 1)
        """The transition table: `after[hand, kind]` is the hand after taking a card of that kind.

        The entry is also `bust` if the hand already holds every card of that kind.
        """
        sizes = self.counts[: self.bust].sum(axis=1)
        self.by_size = [np.flatnonzero(sizes == size) for size in range(sizes.max() + 1)]
        """The hand numbers grouped by size: `by_size[n]` lists the hands of `n` cards."""
        self.code_of_kind: Integers = np.cumprod([1, *(self.in_deck[:-1] + 1)])
        """The place value of each kind's digit in a code, which is the code of one such card."""
        self.codes: Integers = self.counts @ self.code_of_kind
        """The code of each hand: a mixed-radix number whose digits count the cards of each kind.

        Any set of cards has a code, and the code of two sets together is the sum of their codes.
        """
        self._by_code = self.codes[: self.bust].argsort()

    def __len__(self) -> int:
        """Return how many hand numbers there are, including the one for every bust hand."""
        return self.bust + 1

    def number(self, cards: tuple[Card, ...]) -> int:
        """Return the number of the hand that consists of these cards."""
        hand = EMPTY
        for card in cards:
            hand = int(self.after[hand, self.kind_of[card.code]])
        return hand

    def with_codes(self, codes: Integers) -> Integers:
        """Return the hand number for each code, or `bust` if the code's cards are above 21."""
        places = np.searchsorted(self.codes[self._by_code], codes)
        nearest = self._by_code.take(places, mode="clip")
        return np.where(self.codes[nearest] == codes, nearest, self.bust)

    def decks_without(self, codes: Integers) -> Floats:
        """Return the deck that is left when each code's cards are removed from a full deck.

        The result has a row for each kind and a column for each code, and holds numbers of cards.
        """
        gone = codes // self.code_of_kind[:, None] % (self.in_deck[:, None] + 1)
        left: Floats = self.full_deck - gone
        return left


@lru_cache(maxsize=8)
def hands_under(rules: Rules) -> Hands:
    """Return the numbered hands for these rules, from a cache if possible."""
    return Hands(rules)


def _enumerate_hands(
    examples: list[Card], in_deck: list[int], rules: Rules
) -> tuple[dict[tuple[int, ...], int], list[int], list[list[int]]]:
    """Find every hand that is not above 21, by breadth-first search from the empty hand.

    `examples` holds one card of each kind. Return a map from each hand's counts by kind to its
    number, the total of each hand, and the transition table. In that table, -1 marks a card that
    busts the hand or of which the deck has no more.
    """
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
