"""This module runs one simulation, from the user's request to its result."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from typing import TYPE_CHECKING, TextIO

from karty.bots.specs import read_players
from karty.catalogue import game_named
from karty.catalogue.definition import GameDefinition
from karty.core.advice import option
from karty.core.errors import InputError, whole_number
from karty.core.files import PathLike
from karty.core.options import HouseRules
from karty.core.referee import listed_players
from karty.core.streams import MAX_GAME_NUMBER, seed_or_fresh
from karty.core.tally import Tally
from karty.lab.records import check_recordable
from karty.lab.records.run_file import open_for_run
from karty.lab.rules_files import warn_of_overridden
from karty.lab.simulate.engines import EngineChoice, one_of
from karty.lab.simulate.lineup import BatchResult, Lineup, LoadedLineup
from karty.lab.simulate.result import RangeResult, SimulationResult, TableResult
from karty.lab.simulate.scores import PAIRED_GAMES
from karty.lab.simulate.sweep import plan_tables
from karty.lab.workers.running import Progress, Workers, run_here

if TYPE_CHECKING:
    from karty.lab.simulate.rows import RowFile, RowStore

DEFAULT_GAMES = 10_000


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
    rows: bool | PathLike = False,
    moves: bool = False,
) -> SimulationResult:
    """Play many games, and return how often each player won. The arguments are the command's flags.

    A player is text as on the command line, a strategy, or a strategy's class. `rules` is the
    game's `Rules`, or a mapping of the options to change, one of which may be a `range`.
    With `rows=True`, the result's `rows` has a row for each game, for `pandas.DataFrame`.
    """
    request = SimulationRequest(games, seed, seating, engine, only, record, rows, moves)
    return run_here(lambda: SimulationRun(game_named(game), rules, players, request), jobs)


@dataclass(frozen=True)
class SimulationRequest:
    """A `SimulationRequest` holds the user's options for a simulation, before they are checked."""

    games: int
    seed: int | None
    seating: str
    engine: str
    only: int | None
    record: PathLike | None
    rows: bool | PathLike = False
    moves: bool = False

    def numbers(self) -> range:
        """Return the numbers of the games to play, after checking the options that choose them."""
        count = whole_number("The number of games", self.games, 1, MAX_GAME_NUMBER)
        if self.only is None:
            if self.moves:
                raise InputError(
                    f"{option('--moves')} shows one game. "
                    f"Name it, as with {option('--seed', 1)} and {option('--only', 0)}."
                )
            return range(count)
        first = whole_number("The number of the game", self.only, 0, MAX_GAME_NUMBER)
        return range(first, first + 1)


class SimulationRun:
    """A `SimulationRun` checks a request before it plays any game, and then plays its tables.

    If it is interrupted, it still has a result for the games played so far.
    """

    def __init__(
        self,
        game: GameDefinition,
        rules: object,
        players: Iterable[object],
        request: SimulationRequest,
        saved: Mapping[str, object] = {},
    ) -> None:
        """Check the rules, the players and the options, and load every table, ready to play.

        `saved` holds the options of a rules file, which `rules` may change.
        """
        self._numbers, self._record = request.numbers(), request.record
        self._sweep, setups = plan_tables(game, rules, listed_players(players), saved)
        warn_of_overridden(game, setups[0][0], saved)
        self._row_store: RowStore | None = None
        self._row_file: RowFile | None = None
        if request.rows:
            self._prepare_rows(request.rows)
        seed = seed_or_fresh(request.seed)
        shuffled = one_of("seating", request.seating, "shuffled", "fixed") == "shuffled"
        paired_until = self._numbers.start + PAIRED_GAMES if self._sweep else 0
        lineups = []
        for table_rules, table in setups:
            if request.record is not None:
                check_recordable(table_rules)
            specs = tuple(read_players(game, table))
            game.check_table(table_rules, len(specs))
            lineups.append(
                Lineup(
                    game,
                    table_rules,
                    specs,
                    seed,
                    shuffled,
                    recorded=request.record is not None,
                    narrated=request.moves,
                    rows_until=self._numbers.stop if request.rows else paired_until,
                )
            )
        self._engine = EngineChoice(request.engine)
        self._tables = self._engine.load(lineups)
        nothing = Tally.empty(len(lineups[0].players))
        self._results = [TableResult(table.job, nothing, 0.0) for table in self._tables]
        self._early_wins = [0] * len(lineups)

    @property
    def has_result(self) -> bool:
        """Return whether at least one game has been played."""
        return self._results[0].games > 0

    def play(self, workers: Workers, progress: Progress | None = None) -> None:
        """Play each table in turn, saving any records and per-game results as batches arrive."""
        size = len(self._numbers)
        with ExitStack() as files:
            out: TextIO | None = None
            if self._record is not None:
                out = files.enter_context(open_for_run(self._record))
            if self._row_file is not None:
                files.enter_context(self._row_file)
            for place, result in enumerate(self._results):
                earlier = workers.seconds
                for batch in self._batches(workers, table := self._tables[place]):
                    if out is not None:
                        out.write(batch.records)
                        out.flush()  # A second Ctrl-C may end the process at once.
                    if batch.fault is not None:
                        raise batch.fault
                    self._keep_rows(place, batch, result.games)
                    tally, seconds = result.tally + batch.tally, workers.seconds - earlier
                    result = TableResult(table.job, tally, seconds)
                    self._results[place] = result
                    if progress:
                        progress(place * size + result.games, len(self._results) * size)

    def result(self) -> SimulationResult:
        """Return the result of the games played so far."""
        result: SimulationResult = self._results[0]
        if self._sweep is not None:
            begun = [each for each in self._results if each.games] or self._results[:1]
            result = RangeResult(begun, self._sweep, self._early_wins)
        if self._row_store is not None:
            result.rows = self._row_store.all()
        return result

    def _prepare_rows(self, wanted: bool | PathLike) -> None:
        """Arrange to keep per-game results in memory if `wanted` is True, or else in that file."""
        from karty.lab.simulate.rows import RowFile, RowStore

        if isinstance(wanted, bool):
            self._row_store = RowStore()
        else:
            self._row_file = RowFile(wanted)

    def _batches(self, workers: Workers, table: LoadedLineup) -> Iterator[BatchResult]:
        """Play a table's games, and yield the batches in order.

        The games are split at `rows_until`, because filling rows slows down the fastest kernels.
        """
        cut = max(0, table.job.rows_until - self._numbers.start)
        for numbers in filter(None, (self._numbers[:cut], self._numbers[cut:])):
            yield from self._engine.play(workers, table, numbers, self._games_left)

    def _games_left(self) -> int:
        """Return the number of games that are still to be played, at all the tables."""
        return sum(len(self._numbers) - result.games for result in self._results)

    def _keep_rows(self, place: int, batch: BatchResult, played: int) -> None:
        """Store a batch's per-game results if wanted, and its wins for a range's paired test.

        `place` is the table's index, and `played` is the number of its games before this batch.
        """
        if batch.rows is None:
            return
        sweep = self._sweep
        if sweep and played < PAIRED_GAMES:
            self._early_wins[place] |= batch.rows.wins(sweep.player) << played
        if keeper := self._row_store or self._row_file:
            names = [player.name for player in self._tables[place].job.players]
            is_rule = sweep is not None and sweep.is_rule
            value = {sweep.name if is_rule else "value": sweep.values[place]} if sweep else {}
            keeper.add(batch.rows, names, value)
