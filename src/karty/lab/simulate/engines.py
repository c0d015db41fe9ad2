"""Which engine plays a run."""

from collections.abc import Sequence
from dataclasses import replace

from karty.compiled.cache import is_warm
from karty.core.errors import InputError, unknown
from karty.lab.simulate.lineup import Lineup, LoadedLineup
from karty.lab.workers.watchdog import StallWarning

_LOADING_SECONDS = 0.7
_COMPILING_SECONDS = 8.0
"""The least that it takes, since it is paid once and serves every later run."""


def load_on_engine(lineups: Sequence[Lineup], engine: str, games: int) -> list[LoadedLineup]:
    """Make the strategies, and put all tables on the one engine that suits so many games."""
    engine = one_of("engine", engine, "auto", "python", "compiled")
    with StallWarning():
        strategies = [lineup.make_strategies() for lineup in lineups]
    compiled = _takes_kernel(lineups, strategies, engine, games)
    return [
        LoadedLineup(replace(lineup, compiled=compiled), made)
        for lineup, made in zip(lineups, strategies, strict=True)
    ]


def one_of(what: str, given: str, *choices: str) -> str:
    if str(given).lower() not in choices:
        raise unknown(what, given, choices)
    return str(given).lower()


def _takes_kernel(
    lineups: Sequence[Lineup], strategies: list[list[object]], engine: str, games: int
) -> bool:
    first = lineups[0]
    if (compiler := first.game.compiler) is None:
        if engine == "compiled":
            raise InputError(f"There is no compiled engine for {first.game.name}.")
        return False
    refusals = map(compiler.refusal, [lineup.rules for lineup in lineups], strategies)
    refusal = next(filter(None, refusals), None)
    if first.narrated:
        refusal = "only the Python engine tells the moves as they are made"
    if engine == "compiled" and refusal:
        raise InputError(f"The compiled engine cannot play this table: {refusal}.")
    if engine != "auto":
        return engine == "compiled"
    # A record is made by the Python engine, which so would replay every compiled game.
    if refusal or first.recorded:
        return False
    in_python = games * compiler.python_seconds(len(first.players))
    if in_python < _LOADING_SECONDS:
        return False
    return in_python > _COMPILING_SECONDS or is_warm(compiler.module)
