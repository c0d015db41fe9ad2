"""This module plays any game to its end, and builds the report of a strategy that fails in it."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from karty.core.errors import AnswerError, InputError, QuitError, StrategyError, quoted
from karty.core.faults import ReportedError, classify
from karty.core.match import Agent, Match, Outcome
from karty.core.streams import GameStreams
from karty.core.tracebacks import at_place, describe_user_frames, is_karty, line_in
from karty.core.translatable import Translatable, joined

PlayerT = TypeVar("PlayerT")

STRATEGY_FAULTS = (Exception, SystemExit)
"""The exceptions from users' code that count as a strategy's fault.

`SystemExit` is included so that `sys.exit()` in a strategy does not look like a finished run.
"""


class Referee(ABC):
    """A `Referee` runs the game loop, asking each seat in turn for its move.

    A subclass defines how a seat moves, and what happens after a fault.
    """

    def __init__(self, match: Match) -> None:
        """Set up a referee for `match`, a game that has already been dealt."""
        self.match = match

    def play(self) -> Outcome:
        """Ask for moves until `is_finished` is true, and return the game's outcome."""
        while not self.is_finished():
            seat = self.match.seat
            self.before_move(seat)
            try:
                self.move(seat)
            except QuitError:
                raise
            except STRATEGY_FAULTS as fault:
                self.on_fault(seat, fault)
            self.after_move(seat)
        return self.match.outcome()

    def is_finished(self) -> bool:
        """Return whether `play` should stop. By default it stops when the game is over."""
        return self.match.is_over

    def before_move(self, seat: int) -> None:  # noqa: B027
        """Do any work that is due before a move. An error here is not blamed on the seat."""

    @abstractmethod
    def move(self, seat: int) -> None:
        """Ask the seat on turn for its move, and apply it."""

    @abstractmethod
    def on_fault(self, seat: int, fault: BaseException) -> None:
        """Handle an exception from the seat's move. Raise to end the game, or return to go on."""

    def after_move(self, seat: int) -> None:  # noqa: B027
        """Do any work that is due after a move. An error here is not blamed on the seat."""


class _StrictReferee(Referee):
    """A `_StrictReferee` stops at the first fault, with a `StrategyError` that locates it."""

    def __init__(
        self,
        match: Match,
        agents: Sequence[Agent],
        names: Sequence[str],
        streams: GameStreams,
        describe: Callable[[Any], str],
    ) -> None:
        """Set up a referee that stops the game at the first fault of any agent.

        `agents` and `names` are in seat order. `streams` gives each seat its random numbers.
        `describe` puts the view in which a fault happens into words.
        """
        super().__init__(match)
        self._agents, self._names, self._streams = agents, names, streams
        self._describe = describe
        self._rngs = [streams.seat(seat) for seat in range(len(agents))]

    def move(self, seat: int) -> None:
        """Show the seat's agent its view, and apply the move that it returns."""
        self.match.apply_move(self._agents[seat].decide(self.match.view(seat, self._rngs[seat])))

    def on_fault(self, seat: int, fault: BaseException) -> None:
        """End the game with a `StrategyError` that says who failed, how and in what position."""
        name, agent, view = self._names[seat], self._agents[seat], self.match.view(seat)
        hook, position = agent.hook(view), self._describe(view)
        raise strategy_error(name, agent.strategy, fault, hook, self._streams, position) from fault


def play_to_end(
    match: Match,
    agents: Sequence[Agent],
    names: Sequence[str],
    streams: GameStreams,
    describe: Callable[[Any], str] = str,
) -> Outcome:
    """Play `match` to its end. `agents` and `names` are in seat order.

    `streams` gives each seat its random numbers. A strategy's fault raises `StrategyError`, whose
    position is worded by `describe`.
    """
    return _StrictReferee(match, agents, names, streams, describe).play()


def start_game(agents: Sequence[Agent], names: Sequence[str], streams: GameStreams) -> None:
    """Notify each strategy that a new game begins. Raise `StrategyError` if one of them fails.

    `streams`, the game's random streams, only supplies the seed and the game's number for the
    error.
    """
    for agent, name in zip(agents, names, strict=True):
        try:
            agent.start_game()
        except STRATEGY_FAULTS as fault:
            raise strategy_error(name, agent.strategy, fault, "start_game", streams) from fault


def strategy_error(
    name: str,
    strategy: object,
    fault: BaseException,
    hook: str,
    streams: GameStreams,
    view: object = None,
) -> StrategyError:
    """Return the error that reports a fault: who failed, how, at which line and in which game.

    `hook` names the method that was called. `streams`, the game's random streams, only supplies the
    seed and the game's number.
    """
    reason = describe_fault(fault, strategy, hook)
    failure = Translatable(f"{name} {reason}", "error.failed", {"name": name, "reason": reason})
    position = Translatable(f"\n  Position: {view}", "error.position", {"position": str(view)})
    blanks = {"game": streams.number, "seed": streams.seed}
    english = "\n  Game: number {game} of seed {seed}".format_map(blanks)
    game = Translatable(english, "error.game", blanks)
    return StrategyError(joined(failure, "" if view is None else position, game))


def describe_fault(fault: BaseException, strategy: object, hook: str) -> str:
    """Describe what the strategy did wrong, and list the lines of the user's code to look at."""
    _, reason = classify(fault)
    if isinstance(fault, ReportedError):  # The fault happened in another process.
        return reason
    blamed = fault.hook if isinstance(fault, AnswerError) else hook
    lines = describe_user_frames(fault) or at_place(_definition_line(strategy, blamed))
    return joined(reason, "\n", lines)


def check_player_type(player: object, kind: type) -> None:
    """Raise `InputError` unless `player` is an instance of the class `kind`."""
    if not isinstance(player, kind):
        advice = " Call the class to make one." if isinstance(player, type) else ""
        raise InputError(f"{quoted(player)} is not a {kind.__name__}.{advice}")


def listed_players(players: Iterable[PlayerT]) -> list[PlayerT]:
    """Return the players as a list, or raise `InputError` if they are a string or not iterable."""
    if isinstance(players, str) or not isinstance(players, Iterable):
        raise InputError(f"The players must be a list, not {quoted(players)}.")
    return list(players)


def check_players(players: Sequence[Any], kind: type) -> None:
    """Raise `InputError` unless the players are distinct, hashable instances of `kind`.

    They must be distinct and hashable because they become the keys of a game's result.
    """
    seen = set()
    for player in players:
        check_player_type(player, kind)
        name = type(player).__name__
        try:
            repeated = player in seen
        except TypeError:
            raise InputError(
                f"{name} cannot be hashed, so it cannot be a key of the result. "
                "Remove its __eq__, or write @dataclass(eq=False)."
            ) from None
        if repeated:
            raise InputError(
                f"Two seats hold the same {name}, or two that compare equal. "
                "Make one for each seat, without an __eq__."
            )
        seen.add(player)


def _definition_line(strategy: object, hook: str) -> str:
    """Say where the strategy's method `hook` is defined, or else where its class is."""
    code = getattr(getattr(strategy, hook, None), "__code__", None)
    if code is None or is_karty(code.co_filename):
        kind = type(strategy)
        file = getattr(sys.modules.get(kind.__module__), "__file__", kind.__module__)
        blanks = {"file": str(file), "name": kind.__name__}
        return Translatable(f"{file}, in the class {kind.__name__}", "error.frame.class", blanks)
    place = line_in(code.co_filename, code.co_firstlineno)
    return Translatable(f"{place}, in {hook}", "error.frame.method", {"place": place, "name": hook})
