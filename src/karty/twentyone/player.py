"""The base of every twenty-one player, and the agent that seats one."""

from itertools import count
from typing import Self

from karty.core.errors import AnswerError, yes_or_no
from karty.twentyone.view import STAND, TAKE, View

_serial_numbers = count()


class Player:
    """A new kind of player is one method, `wants_card`."""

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
        raise AnswerError("wants_card", f"is not defined in {type(self).__name__}.")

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

    def start_game(self) -> None:
        self.strategy.start_game()

    def decide(self, view: View) -> tuple[str]:
        return (TAKE,) if yes_or_no("wants_card", self.strategy.wants_card(view)) else (STAND,)

    def hook(self, view: View) -> str:
        return "wants_card"
