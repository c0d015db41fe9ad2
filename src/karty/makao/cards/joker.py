"""The joker, which is played as any named card."""

from typing import Self

from karty.core.errors import InputError, quoted
from karty.makao.cards.card import Card
from karty.makao.cards.codes import JOKER, NAMED_JOKERS
from karty.makao.cards.effect import Demand, Effect
from karty.makao.cards.faces import faces_for
from karty.makao.cards.guards import AskingEffect
from karty.makao.rules import Rules, rules_or_default


class Joker(Card, usual_for="joker"):
    """Unnamed, it has no rank or suit and fits wherever some card would. Named, it is that card.

    A named joker is not equal to the card that it stands for: `*7H` and `7H` are two actions.

    >>> joker = Joker.as_card("2H")
    >>> joker, joker.effect.draw, joker.held
    (*2H, 2, *)
    """

    is_joker = True
    _face: Card | None = None

    def __init__(self, rules: Rules | None = None) -> None:
        self._set(rank=None, suit=None, code=JOKER, rules=rules_or_default(rules))

    @classmethod
    def as_card(cls, card: Card | str) -> Self:
        """A joker that is played as `card`."""
        face = Card.parse(card) if isinstance(card, str) else card
        if not isinstance(face, Card) or face.is_joker:
            raise InputError(f"A joker is named as an ordinary card, not as {quoted(card)}.")
        joker = cls(face.rules)
        joker._set(rank=face.rank, suit=face.suit, code=NAMED_JOKERS + face.code, _face=face)
        joker._set(function=face.function, demands=face.demands, demand=face.demand)
        return joker

    @property
    def effect(self) -> Effect:
        return self._face.effect if self._face else AskingEffect.of(Effect())

    @property
    def held(self) -> Card:
        return Joker(self.rules) if self._face else self

    def can_follow(self, top: Card, effect: Effect | None = None) -> bool:
        return any(face.can_follow(top, effect) for face in self._faces())

    def can_join(self, previous: Card, effect: Effect | None = None) -> bool:
        return any(face.can_join(previous, effect) for face in self._faces())

    def demanding(self, demand: Demand) -> Self:
        return self.as_card(self._face.demanding(demand)) if self._face else self

    def _faces(self) -> tuple[Card, ...]:
        return (self._face,) if self._face else faces_for(self.rules)

    def __str__(self) -> str:
        return f"*{self._face or ''}"
