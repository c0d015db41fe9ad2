"""Games whose seats are all elsewhere: questions go out as plain data, and moves come as text."""

from collections.abc import Sequence
from typing import Any, Protocol

from karty.core.definition import GameDefinition
from karty.core.match import Match, Outcome, Shuffle
from karty.core.options import HouseRules
from karty.core.streams import GameStreams


class Relay(Protocol):
    """One game after another. Each step returns the seat on turn, or None at the end."""

    @property
    def steps(self) -> Sequence[str]:
        """What has been done, as in `0 7H`."""

    def deal(self, seed: int, number: int) -> int | None: ...

    def question(self) -> Any:
        """The view of the seat on turn, as the game's wire encodes it."""

    def take(self, move: str) -> int | None:
        """Raises `IllegalMoveError` or `NotationError`, after which the game cannot go on."""

    def outcome(self) -> Outcome: ...


class PythonRelay:
    def __init__(self, game: GameDefinition, rules: HouseRules, seats: int) -> None:
        self._game, self._rules, self._seats = game, rules, seats

    @property
    def steps(self) -> Sequence[str]:
        return steps_of(self._match)

    def deal(self, seed: int, number: int) -> int | None:
        dealing = GameStreams(seed, number).dealing()
        self._match = self._game.start(self._rules, self._seats, dealing)
        self._wires = [self._game.wire(self._rules) for _ in range(self._seats)]
        return self._on_turn()

    def question(self) -> Any:
        seat = self._match.seat
        return self._wires[seat].encode(self._match.view(seat))

    def take(self, move: str) -> int | None:
        self._match.apply_move(move.split(" "))
        return self._on_turn()

    def outcome(self) -> Outcome:
        return self._match.outcome()

    def _on_turn(self) -> int | None:
        return None if self._match.is_over else self._match.seat


def has_compiled_relay(game: GameDefinition, rules: HouseRules) -> bool:
    """Only Makao's games are long enough to need one."""
    return game.area == "makao" and not (game.compiler and game.compiler.refusal(rules, []))


def relay_for(game: GameDefinition, rules: Any, seats: int, *, compiled: bool) -> Relay:
    if not compiled:
        return PythonRelay(game, rules, seats)
    from karty.makao.kernel.relay import KernelRelay

    return KernelRelay(rules, seats)


def steps_of(match: Match) -> list[str]:
    return [f"{entry[0]} {entry[1]}" for entry in match.log if not isinstance(entry, Shuffle)]
