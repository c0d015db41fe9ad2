"""One simulation, from what the user asked for to its result."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, replace
from typing import TextIO

from karty.bots.imports import withdraw_proxies
from karty.bots.specs import expand_range, read_players
from karty.catalogue import game_named, rules_for
from karty.core.definition import GameDefinition
from karty.core.errors import InputError, unknown, whole_number
from karty.core.files import PathLike
from karty.core.kernel.cache import is_warm
from karty.core.options import HouseRules
from karty.core.referee import listed_players
from karty.core.streams import MAX_GAME_NUMBER, seed_or_fresh
from karty.core.tally import Tally
from karty.lab.records import check_recordable
from karty.lab.records.journal import open_for_run
from karty.lab.simulation.lineup import Lineup, LoadedLineup
from karty.lab.simulation.result import RangeResult, Result, TableResult
from karty.lab.simulation.workers import Workers
from karty.lab.workers.watchdog import StallWarning

DEFAULT_GAMES = 10_000
_LOADING_SECONDS = 0.7
_COMPILING_SECONDS = 4.0
"""Less than it takes, since it is paid once and serves every later run."""


def simulate(
    game: str,
    players: Iterable[object],
    games: int = DEFAULT_GAMES,
    seed: int | None = None,
    *,
    rules: HouseRules | Mapping[str, object] | None = None,
    seating: str = "shuffled",
    jobs: int | None = None,
    engine: str = "auto",
    only: int | None = None,
    record: PathLike | None = None,
) -> Result:
    """Play many games, and say how often each player wins. The arguments are the command's flags.

    A player is text as on the command line, a strategy, or a strategy's class. `rules` is the
    game's `Rules`, or a mapping of the options to change.
    """
    request = Request(games, seed, seating, engine, only, record)
    definition = game_named(game)
    try:
        run = Run(definition, rules_for(definition, rules), players, request)
        with Workers(jobs) as workers:
            run.play(workers)
    finally:
        withdraw_proxies()
    return run.result()


@dataclass(frozen=True)
class Request:
    """The user's choices, as yet unchecked."""

    games: int
    seed: int | None
    seating: str
    engine: str
    only: int | None
    record: PathLike | None

    def numbers(self) -> range:
        count = whole_number("The number of games", self.games, 1, MAX_GAME_NUMBER)
        if self.only is None:
            return range(count)
        first = whole_number("The number of the game", self.only, 0, MAX_GAME_NUMBER)
        return range(first, first + 1)


class Run:
    """Checks everything before it plays anything, and has a result whenever it is stopped."""

    def __init__(
        self, game: GameDefinition, rules: HouseRules, players: Iterable[object], request: Request
    ) -> None:
        self._numbers = request.numbers()
        self._record = request.record
        self._ranged, tables = expand_range(listed_players(players))
        seed = seed_or_fresh(request.seed)
        shuffled = _one_of("seating", request.seating, "shuffled", "fixed") == "shuffled"
        recorded = request.record is not None
        if recorded:
            check_recordable(rules)
        lineups = [
            Lineup(game, rules, tuple(read_players(game, table)), seed, shuffled, recorded)
            for table in tables
        ]
        game.check_table(rules, len(tables[0]))
        with StallWarning():
            strategies = [lineup.make_strategies() for lineup in lineups]
        if self._takes_kernel(lineups[0], strategies, request.engine):
            lineups = [replace(lineup, compiled=True) for lineup in lineups]
        self._tables = list(map(LoadedLineup, lineups, strategies))
        self._results = [TableResult(each, Tally.empty(len(tables[0])), 0.0) for each in lineups]

    def play(self, workers: Workers, progress: Callable[[int, int], None] | None = None) -> None:
        """Play every table; `progress` is told the games played, and the games in all."""
        size = len(self._numbers)
        with ExitStack() as files:
            out: TextIO | None = None
            if self._record is not None:
                out = files.enter_context(open_for_run(self._record))
            for place, result in enumerate(self._results):
                earlier = workers.seconds
                for batch in workers.play(self._tables[place], self._numbers):
                    if out is not None:
                        out.write(batch.records)
                    if batch.fault is not None:
                        raise batch.fault
                    result = result.with_batch(batch.tally, workers.seconds - earlier)
                    self._results[place] = result
                    if progress:
                        progress(place * size + result.games, len(self._results) * size)

    def result(self) -> Result:
        """Of the games played so far."""
        if self._ranged is None:
            return self._results[0]
        begun = [result for result in self._results if result.games]
        return RangeResult(begun or self._results[:1], self._ranged)

    def _takes_kernel(self, lineup: Lineup, tables: list[list[object]], asked: str) -> bool:
        engine = _one_of("engine", asked, "auto", "python", "compiled")
        game, rules = lineup.game, lineup.rules
        if (compiler := game.compiler) is None:
            if engine == "compiled":
                raise InputError(f"There is no compiled engine for {game.name}.")
            return False
        refusals = [compiler.refusal(rules, strategies) for strategies in tables]
        refusal = next(filter(None, refusals), None)
        if engine == "compiled" and refusal:
            raise InputError(f"The compiled engine cannot play this table: {refusal}.")
        if engine != "auto":
            return engine == "compiled"
        # A record is made by the Python engine, which so would replay every compiled game.
        if refusal or lineup.recorded:
            return False
        seats = len(lineup.players)
        in_python = len(tables) * len(self._numbers) * compiler.python_seconds(seats)
        if in_python < _LOADING_SECONDS:
            return False
        return in_python > _COMPILING_SECONDS or is_warm(f"karty.{game.area}")


def _one_of(what: str, given: str, *choices: str) -> str:
    if str(given).lower() not in choices:
        raise unknown(what, given, choices)
    return str(given).lower()
