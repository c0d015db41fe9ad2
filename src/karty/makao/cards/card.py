"""The plain card, and with it the table of what fits. Both engines take their rules from here."""

import copy
from collections.abc import Sequence
from functools import cached_property
from operator import indexOf
from typing import Self

from karty.core.cards import FACES, SUITS, PlayingCard, Rank, Suit
from karty.core.errors import InputError, quoted
from karty.core.notation import parse_card, parse_rank, parse_suit
from karty.makao.cards.effect import Effect
from karty.makao.rules import ORDINARY_RANKS, Rules, rules_or_default

Demand = Rank | Suit | None

JOKER = len(FACES)
"""The code of an unnamed joker. A named one has `NAMED_JOKERS` plus the code of its name."""
NAMED_JOKERS = JOKER + 1


class Card(PlayingCard):
    """A card with no function. Subclasses override `effect`, and `can_follow` or its parts."""

    __slots__ = ("_marks",)

    rules: Rules
    _marks: int
    """A bit for the rank and one for the suit, or all bits if wild. Cards that share one match."""
    demand: Demand = None
    """What was demanded with it, once it has been played."""

    is_joker = False
    is_wild = False
    """Whether it goes on anything, and anything on it."""
    demands: tuple[Demand, ...] = ()
    """What its player may demand if it is the last card of a turn."""

    def __init__(self, rank: str, suit: str, rules: Rules | None = None) -> None:
        super().__init__(parse_rank(rank), parse_suit(suit))
        self._fix(rules=rules_or_default(rules))
        rank_place, suit_place = divmod(self.code, len(SUITS))
        self._fix(_marks=-1 if self.is_wild else 1 << suit_place | 1 << len(SUITS) + rank_place)

    @staticmethod
    def parse(text: str, rules: Rules | None = None) -> "Card":
        """The card that `text` names, of the right subclass for these rules."""
        from karty.makao.cards.pack import (
            pack_for,  # The pack knows the subclasses, which need this one.
        )

        return pack_for(rules_or_default(rules)).named(parse_card(text))

    @property
    def effect(self) -> Effect:
        """What playing this card does; a new object each time, so the card cannot be changed."""
        return Effect()

    @property
    def held(self) -> "Card":
        """The card as it is in a hand: the same, except that a joker there has no name."""
        return self

    def can_follow(self, top: "Card", effect: Effect | None = None) -> bool:
        """Whether this card may open a turn on `top`, with `effect` pending."""
        try:
            if effect is not None:
                if effect.wait:
                    return self.answers_wait(top)
                if effect.draw:
                    return self.answers_penalty(top)
                if effect.rank:
                    return self.meets_rank(effect.rank)
                if effect.suit:
                    return self.meets_suit(effect.suit)
            return self._marks & top._marks != 0
        except AttributeError:
            if isinstance(top, Card) and isinstance(effect, Effect | None):
                raise
            raise InputError(
                f"The top card is given as {quoted(top)} and the effect as {quoted(effect)}. "
                "The order is can_follow(top, effect), and legal_cards(cards, effect, top)."
            ) from None

    @cached_property
    def _is_battle(self) -> bool:
        return self.effect.draw > 0

    def answers_wait(self, top: "Card") -> bool:
        return False

    def answers_penalty(self, top: "Card") -> bool:
        """Only a battle card does: one that itself makes a player draw."""
        if not self._is_battle:
            return False
        answer = self.rules.answer
        return (
            self.rank is top.rank
            or answer == "any"
            or (answer == "rank-or-suit" and self.suit is top.suit)
        )

    def meets_rank(self, rank: Rank) -> bool:
        return self.rank == rank

    def meets_suit(self, suit: Suit) -> bool:
        return self.suit == suit

    def can_join(self, previous: "Card", effect: Effect | None = None) -> bool:
        """Whether this card may be added to `previous` in one turn, if several may be played."""
        if self.rank is previous.rank:
            return True
        return (
            self.rules.stairs
            and not (effect and effect.rank)
            and self.rank in ORDINARY_RANKS
            and previous.rank in ORDINARY_RANKS
            and abs(self.code % NAMED_JOKERS - previous.code % NAMED_JOKERS) == len(SUITS)
        )

    def demanding(self, demand: Demand) -> Self:
        """An equal card that carries this demand in its `effect`."""
        if demand not in self._demanding:
            twin = copy.copy(self)
            twin._fix(demand=demand)
            self._demanding[demand] = twin
        return self._demanding[demand]

    @cached_property
    def _demanding(self) -> dict[Demand, Self]:
        return {}


def place_in(hand: Sequence[Card], card: Card) -> int:
    """Where `card` is held, as a joker if it is one; -1 if it is not."""
    try:
        return indexOf(map(id, hand), id(card))  # Nearly always it is the very same object.
    except ValueError:
        return hand.index(card.held) if card.held in hand else -1
