"""Students often give a card's rank and suit other names. This module tells them the right ones."""

from typing import Self, TypeVar

from karty.core.translatable import Translatable

ClassT = TypeVar("ClassT", bound=type)

RIGHT_NAMES = {
    **dict.fromkeys(("value", "figure", "number", "figura", "ranga", "wartosc", "wartość"), "rank"),
    **dict.fromkeys(("color", "colour", "kolor", "barwa"), "suit"),
}
"""The attribute that is meant by each of the wrong names."""
_EXAMPLES = {"rank": '"2" to "10", "J", "Q", "K" or "A"', "suit": '"H", "D", "C" or "S"'}


class _WrongName:
    """A `_WrongName` is an attribute that a card lacks. Reading it says which one to use instead.

    A `__getattr__` method could do the same, but would slow down every other use of a card.
    """

    def __init__(self, name: str) -> None:
        """Stand for the attribute with this wrong name."""
        self._name = name

    def __get__(self, card: object, owner: type) -> Self:
        """Raise `AttributeError` with the right name, if this is read from a card."""
        if card is None:
            return self
        right = RIGHT_NAMES[self._name]
        advice = f"a card has no {self._name!r}. Use card.{right}, which is {_EXAMPLES[right]}"
        blanks = {"name": repr(self._name)}
        raise AttributeError(Translatable(advice, f"error.card.{right}", blanks), name=self._name)


def correcting_wrong_names(kind: ClassT) -> ClassT:
    """Make a card class answer each of the wrong names with an error that gives the right one."""
    for name in RIGHT_NAMES:
        setattr(kind, name, _WrongName(name))
    return kind
