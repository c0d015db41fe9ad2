"""A game's `Relay` on either engine."""

from collections.abc import Callable, Sequence
from typing import Any

from karty.core.definition import GameDefinition
from karty.core.match import Match, Outcome, Relay, Shuffle
from karty.core.options import HouseRules
from karty.core.streams import GameStreams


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


def compiled_relay(game: GameDefinition, rules: HouseRules) -> Callable[[Any, int], Relay] | None:
    """What makes a relay on the kernel, if there is one for these rules."""
    compiler = game.compiler
    return compiler.relay if compiler and not compiler.refusal(rules, []) else None


def relay_for(game: GameDefinition, rules: HouseRules, seats: int, *, compiled: bool) -> Relay:
    make = compiled_relay(game, rules) if compiled else None
    return make(rules, seats) if make else PythonRelay(game, rules, seats)


def steps_of(match: Match) -> list[str]:
    return [f"{entry[0]} {entry[1]}" for entry in match.log if not isinstance(entry, Shuffle)]
