"""A joker is played as any other card, which its player names."""

from typing import Self

from karty.core.errors import InputError, quoted
from karty.makao.cards.card import Card
from karty.makao.cards.codes import JOKER, NAMED_JOKERS
from karty.makao.cards.effect import Demand, Effect
from karty.makao.cards.faces import faces_for
from karty.makao.cards.guards import AskingEffect
from karty.makao.rules import Rules, rules_or_default


class Joker(Card, usual_for="joker"):
    """A `Joker` is unnamed while it is in a hand, and is named as another card when it is played.

    An unnamed joker has no rank or suit, and fits wherever some card would. A named joker acts as
    the card that it stands for, but is not equal to it: `*7H` and `7H` are two actions.

    >>> joker = Joker.as_card("2H")
    >>> joker, joker.effect.draw, joker.held
    (*2H, 2, *)
    """

    is_joker = True
    _face: Card | None = None
    """The card that this joker stands for, or None while it is unnamed."""

    def __init__(self, rules: Rules | None = None) -> None:
        """Make an unnamed joker, with no rank or suit, for these or the default rules."""
        self._set(rank=None, suit=None, code=JOKER, rules=rules_or_default(rules))

    @classmethod
    def as_card(cls, card: Card | str) -> Self:
        """Return a joker that is named as this card."""
        face = Card.parse(card) if isinstance(card, str) else card
        if not isinstance(face, Card) or face.is_joker:
            raise InputError(f"A joker must stand for a card such as 7H, not for {quoted(card)}.")
        joker = cls(face.rules)
        joker._set(rank=face.rank, suit=face.suit, code=NAMED_JOKERS + face.code, _face=face)
        joker._set(function=face.function, demands=face.demands, demand=face.demand)
        return joker

    @property
    def effect(self) -> Effect:
        """Return the effect of the card that this joker stands for. An unnamed one has none."""
        return self._face.effect if self._face else AskingEffect.of(Effect())

    @property
    def held(self) -> Card:
        """Return this joker as it is in a hand, where it has no name."""
        return Joker(self.rules) if self._face else self

    def can_follow(self, top: Card, effect: Effect | None = None) -> bool:
        """Return whether any card that this joker can stand for may open a turn on `top`."""
        return any(face.can_follow(top, effect) for face in self._faces())

    def can_join(self, previous: Card, effect: Effect | None = None) -> bool:
        """Return whether any card that this joker can stand for may be added to `previous`."""
        return any(face.can_join(previous, effect) for face in self._faces())

    def demanding(self, demand: Demand) -> Self:
        """Return this joker with the demand in its `effect`. An unnamed one is left as it is."""
        return self.as_card(self._face.demanding(demand)) if self._face else self

    def _faces(self) -> tuple[Card, ...]:
        """Return the cards that this joker can stand for: the one named, or else all of them."""
        return (self._face,) if self._face else faces_for(self.rules)

    def __str__(self) -> str:
        """Return "*" for an unnamed joker, or text such as "*7H" for a named one."""
        return f"*{self._face or ''}"
