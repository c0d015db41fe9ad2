"""Playing any game to its end, and the report of a strategy that fails in it."""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, TypeVar

from karty.core.errors import (
    AnswerError,
    IllegalMoveError,
    InputError,
    QuitError,
    StrategyError,
    quoted,
)
from karty.core.match import Agent, Match, Outcome
from karty.core.streams import GameStreams

PlayerT = TypeVar("PlayerT")

_PACKAGE = str(Path(__file__).parent.parent)
STRATEGY_FAULTS = (Exception, SystemExit)
"""What users' code may raise; `sys.exit()` in a strategy must not look like a finished run."""


def play_out(
    match: Match, agents: Sequence[Agent], names: Sequence[str], streams: GameStreams
) -> Outcome:
    """Play `match` to its end. `agents` and `names` are in seat order."""
    rngs = [streams.seat(seat) for seat in range(len(agents))]
    try:
        while not match.is_over:
            seat = match.seat
            match.apply_move(agents[seat].decide(match.view(seat, rngs[seat])))
    except QuitError:
        raise
    except STRATEGY_FAULTS as fault:
        seat = match.seat
        hook = agents[seat].hook(match.view(seat))
        report = describe_fault(fault, agents[seat].strategy, hook)
        raise StrategyError(
            f"{names[seat]} {report}\n  Position: {match.view(seat)}\n{_game_line(streams)}"
        ) from fault
    return match.outcome()


def start_game(agents: Sequence[Agent], names: Sequence[str], streams: GameStreams) -> None:
    """Tell each strategy that a new game begins."""
    for agent, name in zip(agents, names, strict=True):
        try:
            agent.start_game()
        except STRATEGY_FAULTS as fault:
            report = describe_fault(fault, agent.strategy, "start_game")
            raise StrategyError(f"{name} {report}\n{_game_line(streams)}") from fault


def describe_fault(fault: BaseException, strategy: object, hook: str) -> str:
    """What the strategy did wrong, and the line of the user's own code to look at."""
    place = users_line(fault)
    if place is None and isinstance(fault, IllegalMoveError):
        reason = f"played an illegal move: {fault}"
    elif isinstance(fault, AnswerError):
        reason, hook = f"gave no usable answer: {fault}", fault.hook
    else:
        reason = f"raised {type(fault).__name__}: {fault}"
    return f"{reason}\n  At: {place or _definition_line(strategy, hook)}"


def users_line(fault: BaseException) -> str | None:
    """The innermost line of the traceback that is neither karty's nor a library's."""
    import sysconfig
    import traceback

    libraries = (sysconfig.get_path("stdlib"), sysconfig.get_path("purelib"), "<frozen")
    outside = [
        frame
        for frame in traceback.extract_tb(fault.__traceback__)
        if not Path(frame.filename).is_relative_to(_PACKAGE)
    ]
    own = [frame for frame in outside if not frame.filename.startswith(libraries)] or outside
    if not own:
        return None
    source = f": {own[-1].line}" if own[-1].line else ""
    return f"{own[-1].filename}, line {own[-1].lineno}{source}"


def check_kind(player: object, kind: type) -> None:
    if not isinstance(player, kind):
        advice = " Call the class to make one." if isinstance(player, type) else ""
        raise InputError(f"{quoted(player)} is not a {kind.__name__}.{advice}")


def listed_players(players: Iterable[PlayerT]) -> list[PlayerT]:
    if isinstance(players, str) or not isinstance(players, Iterable):
        raise InputError(f"The players must be a list, not {quoted(players)}.")
    return list(players)


def check_players(players: Sequence[Any], kind: type) -> None:
    """Refuse players that cannot be told apart as the keys of a result."""
    seen = set()
    for player in players:
        check_kind(player, kind)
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
    code = getattr(getattr(strategy, hook, None), "__code__", None)
    if code is None or Path(code.co_filename).is_relative_to(_PACKAGE):
        kind = type(strategy)
        file = getattr(sys.modules.get(kind.__module__), "__file__", kind.__module__)
        return f"{file}, in the class {kind.__name__}"
    return f"{code.co_filename}, line {code.co_firstlineno}, in {hook}"


def _game_line(streams: GameStreams) -> str:
    return f"  Game: number {streams.number} of seed {streams.seed}"
