"""These guards turn two common slips with cards into errors that say what to do instead."""

from dataclasses import fields
from typing import Any, SupportsIndex

from karty.core.cards import PlayingCard
from karty.core.errors import InputError, quoted
from karty.makao.cards.effect import Effect

LOST_DEMAND = (
    "A card cannot be changed, so a demand written on card.effect would be lost. "
    "Return it from your strategy's ask_rank(self, cards) or ask_suit(self, cards)."
)
"""The error message for a strategy that tries to write its demand on a card."""


def check_top_and_effect(top: object, effect: object) -> None:
    """Raise an error that gives the right order, if a card and an effect seem to be swapped."""
    if not (isinstance(top, PlayingCard) and isinstance(effect, Effect | None)):
        raise InputError(
            f"The top card is given as {quoted(top)} and the effect as {quoted(effect)}. "
            "The order is can_follow(top, effect), and legal_cards(cards, effect, top)."
        ) from None


class AskingEffect(Effect):
    """The effect of a jack or an ace refuses a demand written on it, since that would be lost.

    A copy of it is an ordinary `Effect`, and `combine` also turns it into one.
    """

    __slots__ = ()

    def __new__(cls, *arguments: Any, **keywords: Any) -> Any:
        """Return a plain `Effect` instead. Only `of` makes an effect that refuses demands."""
        return Effect(*arguments, **keywords)  # `dataclasses.replace` must give a copy.

    @staticmethod
    def of(effect: Effect) -> Effect:
        """Make this effect refuse demands, and return it."""
        effect.__class__ = AskingEffect
        return effect

    def __setattr__(self, name: str, value: object) -> None:
        """Set a field, but raise `InputError` on an attempt to demand a rank or a suit."""
        if name in ("rank", "suit") and value is not None:
            raise InputError(f"{LOST_DEMAND} To try a demand out, use card.effect.copy().")
        super().__setattr__(name, value)

    def combine(self, other: Effect) -> None:
        """Turn this into an ordinary `Effect`, and add the other effect to it."""
        self.__class__ = Effect  # type: ignore[assignment]
        self.combine(other)

    def copy(self) -> Effect:
        """Return an equal, ordinary `Effect`, on which a demand may be written."""
        duplicate = Effect()
        for each in fields(self):
            setattr(duplicate, each.name, getattr(self, each.name))
        return duplicate

    def __eq__(self, other: object) -> bool:
        return self.copy() == other

    def __reduce_ex__(self, protocol: SupportsIndex) -> Any:
        """Have `pickle` and the `copy` module make an ordinary `Effect` of this one."""
        return Effect.copy, (self.copy(),)

    def __repr__(self) -> str:
        return repr(self.copy())
