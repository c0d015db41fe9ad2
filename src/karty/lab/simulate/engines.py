"""This module chooses between the Python engine and the compiled engine for a run."""

from collections.abc import Sequence
from dataclasses import replace

from karty.compiled.cache import is_warm
from karty.core.errors import InputError, unknown_name_error
from karty.lab.simulate.lineup import Lineup, LoadedLineup
from karty.lab.workers.watchdog import StallWarning

_LOADING_SECONDS = 0.7
"""The time that it takes to load a kernel that is already in the cache."""
_COMPILING_SECONDS = 8.0
"""A low estimate of the time to compile a kernel, since that is done once for all later runs."""


def load_on_engine(lineups: Sequence[Lineup], engine: str, games: int) -> list[LoadedLineup]:
    """Create the strategies, and load every lineup on the same engine.

    If `engine` is "auto", the choice depends on `games`, the total at all tables.
    """
    engine = one_of("engine", engine, "auto", "python", "compiled")
    with StallWarning():
        strategies = [lineup.make_strategies() for lineup in lineups]
    compiled = _should_use_kernel(lineups, strategies, engine, games)
    return [
        LoadedLineup(replace(lineup, compiled=compiled), made)
        for lineup, made in zip(lineups, strategies, strict=True)
    ]


def one_of(what: str, given: str, *choices: str) -> str:
    """Return `given` in lower case, or raise an error if it is not one of the choices."""
    if str(given).lower() not in choices:
        raise unknown_name_error(what, given, choices)
    return str(given).lower()


def _should_use_kernel(
    lineups: Sequence[Lineup], strategies: list[list[object]], engine: str, games: int
) -> bool:
    """Return whether to use the compiled engine, and raise an error if a request for it fails.

    For "auto", the kernel is used if the games would take longer in Python than starting it does.
    """
    first = lineups[0]
    if (compiler := first.game.compiler) is None:
        if engine == "compiled":
            raise InputError(f"There is no compiled engine for {first.game.name}.")
        return False
    refusals = map(compiler.refusal, [lineup.rules for lineup in lineups], strategies)
    refusal = next(filter(None, refusals), None)
    if first.narrated:
        refusal = "only the Python engine can print the moves as they are made"
    if engine == "compiled" and refusal:
        raise InputError(f"The compiled engine cannot play this table: {refusal}.")
    if engine != "auto":
        return engine == "compiled"
    # Only the Python engine makes records, so it would have to replay every compiled game.
    if refusal or first.recorded:
        return False
    in_python = games * compiler.python_seconds(len(first.players))
    if in_python < _LOADING_SECONDS:
        return False
    return in_python > _COMPILING_SECONDS or is_warm(compiler.module)
