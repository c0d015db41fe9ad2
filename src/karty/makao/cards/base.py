"""The Python machinery under `Card` is kept here. None of it is a rule of the game.

It makes `Card("2", "H")` return a `Two`, and lets a user's class write a short `can_follow`.
"""

import copy
import inspect
from collections.abc import Callable
from functools import cached_property
from typing import Any, NoReturn, Self

from karty.core.cards import PlayingCard
from karty.core.notation import parse_rank, parse_suit
from karty.makao.cards.effect import Effect
from karty.makao.cards.guards import LOST_DEMAND, AskingEffect
from karty.makao.rules import Rules, rules_or_default

USUAL_CLASSES: dict[str, Any] = {}
"""Makao's own classes, by the `usual_for` that each declares: a rank, "joker" or "any"."""


class CardBase(PlayingCard):
    """`CardBase` keeps track of the subclasses of `Card`, and picks the right one for a card."""

    def __init_subclass__(cls, usual_for: str | None = None, **options: Any) -> None:
        """Register one of Makao's own classes, or complete a user's `can_follow(self, top)`."""
        super().__init_subclass__(**options)
        if usual_for is not None:
            USUAL_CLASSES[usual_for] = cls
        subclass: Any = cls
        if _takes_no_effect(subclass.can_follow):
            subclass.can_follow = _with_usual_rule_for_effects(subclass.can_follow)

    def __new__(cls, *arguments: Any, **keywords: Any) -> Self:
        """Make an object of the subclass that fits the rank, if plain `Card` was called."""
        is_plain_card = cls is USUAL_CLASSES["any"] and (arguments or keywords)
        return super().__new__(_class_for(*arguments, **keywords) if is_plain_card else cls)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        """Refuse any change to a card. Setting a demand gets advice on how to make one."""
        if name in ("effect", "demand"):
            raise AttributeError(LOST_DEMAND)
        super().__setattr__(name, value)

    def _copy_with(self, **changes: object) -> Self:
        """Return a copy of this card in which some attributes are changed."""
        key = tuple(changes.items())
        if key not in self._copies:
            self._copies[key] = card = copy.copy(self)
            card._set(**changes)
        return self._copies[key]

    @cached_property
    def _copies(self) -> dict[object, Self]:
        """Return the copies made so far. They are kept, since copying a card is slow."""
        return {}

    def _guarded(self, effect: Effect) -> Effect:
        """Make the effect refuse a strategy's demand, unless a subclass may still add to it."""
        subclass: Any = type(self)
        is_final = subclass.effect is USUAL_CLASSES["any"].effect
        return AskingEffect.of(effect) if is_final else effect


def _class_for(rank: str, suit: str, rules: Rules | None = None) -> Any:
    """Return the class of this card: the user's own, Makao's for the rank, or plain `Card`."""
    rules, face = rules_or_default(rules), (parse_rank(rank), parse_suit(suit))
    is_usual = rules.usual_functions and rules.given_function(*face) is None
    usual = USUAL_CLASSES[face[0] if is_usual and face[0] in USUAL_CLASSES else "any"]
    return rules.cards.get(face[0], usual)


def _takes_no_effect(can_follow: Callable[..., bool]) -> bool:
    """Return whether this method was written as `can_follow(self, top)`, with no `effect`."""
    try:
        inspect.signature(can_follow).bind("self", "top", "effect")
    except TypeError:
        return True
    return False


def _with_usual_rule_for_effects(own_rule: Callable[..., bool]) -> Callable[..., bool]:
    """Return a full `can_follow` that asks `own_rule` only while nothing is pending or demanded."""

    def can_follow(self: CardBase, top: CardBase, effect: Effect | None = None) -> bool:
        if effect is not None and (effect.wait or effect.draw or effect.rank or effect.suit):
            return bool(USUAL_CLASSES["any"].can_follow(self, top, effect))
        return own_rule(self, top)

    return can_follow
