"""A deck is a stack of cards, from which a game written by hand makes its stock and its pile."""

from typing import Self

from karty.core import deck
from karty.makao.cards.card import Card
from karty.makao.cards.pack import pack_for
from karty.makao.rules import SEATS, Rules, rules_or_default


class Deck(deck.Deck[Card]):
    """A `Deck` is a stack of Makao cards.

    >>> stock = Deck.generate()
    >>> stock.give(3), stock.cards_left
    ([2H, 2D, 2C], 49)
    """

    @classmethod
    def generate(cls, rules: Rules | None = None) -> Self:
        """Return an unshuffled deck, with any jokers and second deck that the rules ask for."""
        return cls(pack_for(rules_or_default(rules)).cards_for(seats=min(SEATS)))
