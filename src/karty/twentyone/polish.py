"""This module gives Polish names to the attributes and methods of twenty-one's classes."""

from collections.abc import Callable
from typing import Any, TypeVar

from karty.core.notation import without_accents

ClassT = TypeVar("ClassT", bound=type)


class _Alias:
    """An `_Alias` is a second name under which an attribute or a method can be read."""

    def __init__(self, name: str) -> None:
        """Make an alias for the attribute with this name."""
        self._name = name

    def __get__(self, instance: object, owner: type) -> Any:
        """Return the attribute, which a subclass may have overridden."""
        return (
            getattr(owner, self._name, self) if instance is None else getattr(instance, self._name)
        )


def polish_names(**names: str) -> Callable[[ClassT], ClassT]:
    """Return a class decorator that adds these Polish names, with and without their diacritics.

    Each keyword is an English name. The classes of `karty.pl` are twenty-one's own, and a player
    is handed the same view in either language, so the names cannot be added in a subclass.
    """

    def add_names(kind: ClassT) -> ClassT:
        for english, polish in names.items():
            for spelling in {polish, without_accents(polish)}:
                setattr(kind, spelling, _Alias(english))
        return kind

    return add_names
