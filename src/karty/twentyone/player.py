"""This module defines the base class of all twenty-one players, and the `Agent` that asks one."""

from itertools import count
from typing import Any, Self

from karty.core.errors import quoted
from karty.core.hooks import missing_hook, yes_or_no
from karty.twentyone.view import STAND, TAKE, View

_HOOK_NAMES = (("wants_card", "chce_karte"), ("start_game", "zacznij_gre"))
_serial_numbers = count()


class Player:
    """A `Player` decides whether to take another card. Every kind of player derives from it.

    A subclass needs to define only one method: `wants_card`, or in Polish `chce_karte`.

    >>> from karty.twentyone import Game
    >>> class OneCard(Player):
    ...     def wants_card(self, view):
    ...         return not view.hand
    >>> Game(seed=1).play([OneCard()], rounds=5)
    {OneCard(): 5}
    """

    _serial_number: int
    """The player's place in the order of creation, which is used to seat a set of players."""

    def __new__(cls, *_: object, **__: object) -> Self:
        """Create a player and number it in order of creation, so that a set can be seated."""
        # The number is set here because a subclass might not call `super().__init__()`.
        player = super().__new__(cls)
        vars(player)["_serial_number"] = next(_serial_numbers)
        return player

    def __init__(self, name: str | None = None, *, imie: str | None = None) -> None:
        """Keep the player's name, if it is given one, as `name` and as the Polish `imie`."""
        if (name := imie if name is None else name) is not None:
            if not isinstance(name, str):
                raise TypeError(f"a player's name must be text, not {quoted(name)}")
            vars(self).update(name=name, imie=name)

    def wants_card(self, view: View) -> bool:
        """Return True to take another card, or False to stand. Subclasses override this."""
        return yes_or_no("chce_karte", self.chce_karte(view))

    def chce_karte(self, widok: View) -> bool:
        """Zwróć True, aby dobrać kolejną kartę, albo False, aby spasować.

        This is `wants_card` under its Polish name. A subclass may override either one.
        """
        raise missing_hook(self, "wants_card", "chce_karte")

    def __init_subclass__(cls, **options: Any) -> None:
        """Give a hook both its English and its Polish name, if a subclass defines only one.

        Otherwise a call by the other name would run the parent's method, and the subclass would
        play as its parent.
        """
        super().__init_subclass__(**options)
        for names in _HOOK_NAMES:
            if len(defined := [vars(cls)[name] for name in names if name in vars(cls)]) == 1:
                for name in names:
                    setattr(cls, name, defined[0])

    def start_game(self) -> None:
        """Prepare for a new game. It is called before each game, and by default does nothing.

        Override it if the player must forget what it remembered from the last game.
        """

    zacznij_gre = start_game

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"


def creation_order(player: object) -> int:
    """Return a sort key that puts players in the order in which they were created."""
    return getattr(player, "_serial_number", -1)


class Agent:
    """An `Agent` adapts a `Player` to the referee, turning its yes or no into an action."""

    def __init__(self, strategy: Player) -> None:
        """Wrap a player, and note whether it defines `wants_card` or the Polish `chce_karte`."""
        self.strategy = strategy
        is_polish = getattr(strategy.wants_card, "__name__", "") == "chce_karte"
        self._hook = "chce_karte" if is_polish else "wants_card"

    def start_game(self) -> None:
        """Notify the player that a new game begins."""
        self.strategy.start_game()

    def decide(self, view: View) -> tuple[str]:
        """Ask the player, and return its move: the single action `take` or `stand`."""
        return (TAKE,) if self.wants_card(view) else (STAND,)

    def wants_card(self, view: View) -> bool:
        """Ask the player whether it wants a card, and check that the answer is a yes or a no."""
        return yes_or_no(self._hook, self.strategy.wants_card(view))

    def hook(self, view: View) -> str:
        """Return the name of the method that the player's class defined, for error reports."""
        return self._hook
