"""The base of every twenty-one player, and the agent that seats one."""

from itertools import count
from typing import Any, Self

from karty.core.errors import missing_hook, yes_or_no
from karty.twentyone.view import STAND, TAKE, View

_serial_numbers = count()


class Player:
    """A new kind of player is one method: `wants_card`, or in Polish `chce_karte`.

    >>> from karty.twentyone import Game
    >>> class OneCard(Player):
    ...     def wants_card(self, view):
    ...         return not view.hand
    >>> Game(seed=1).play([OneCard()], rounds=5)
    {OneCard(): 5}
    """

    _serial_number: int

    def __new__(cls, *_: object, **__: object) -> Self:
        # Here rather than in __init__, which subclasses need not call.
        player = super().__new__(cls)
        vars(player)["_serial_number"] = next(_serial_numbers)
        return player

    def __init__(self) -> None:
        """Takes no arguments, though `__new__` lets any through for the subclasses."""

    def wants_card(self, view: View) -> bool:
        """Whether to take another card."""
        return yes_or_no("chce_karte", self.chce_karte(view))

    def chce_karte(self, widok: View) -> bool:
        """Czy dobrać jeszcze jedną kartę."""
        raise missing_hook(self, "wants_card", "chce_karte")

    def __init_subclass__(cls, **options: Any) -> None:
        """Whichever name a class writes serves for both, so it never plays as its parent."""
        super().__init_subclass__(**options)
        written = vars(cls)
        if "wants_card" in written and "chce_karte" not in written:
            cls.chce_karte = written["wants_card"]  # type: ignore[method-assign]
        elif "chce_karte" in written and "wants_card" not in written:
            cls.wants_card = written["chce_karte"]  # type: ignore[method-assign]

    def start_game(self) -> None:
        """Called before each game: the place to forget the last one."""

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"


def order_made(player: object) -> int:
    """The key that sorts players as they were made."""
    return getattr(player, "_serial_number", -1)


class Agent:
    """Asks a player, and checks that the answer is a yes or a no."""

    def __init__(self, strategy: Player) -> None:
        self.strategy = strategy
        is_polish = getattr(strategy.wants_card, "__name__", "") == "chce_karte"
        self._hook = "chce_karte" if is_polish else "wants_card"

    def start_game(self) -> None:
        self.strategy.start_game()

    def decide(self, view: View) -> tuple[str]:
        return (TAKE,) if self.wants_card(view) else (STAND,)

    def wants_card(self, view: View) -> bool:
        return yes_or_no(self._hook, self.strategy.wants_card(view))

    def hook(self, view: View) -> str:
        return self._hook
