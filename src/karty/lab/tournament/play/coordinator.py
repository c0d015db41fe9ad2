"""Runs a tournament from wherever its store stands to its end.

Workers play ahead, but games are accepted strictly by number. So who is disqualified, and when,
is the same on any number of workers, and whether or not the run was broken off.
"""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import closing
from time import perf_counter

from karty.bots.relays import compiled_relay
from karty.core.errors import KartyError
from karty.core.kernel.cache import is_warm
from karty.lab.tournament.intake.entrant import Entrant
from karty.lab.tournament.phrases import counted, disqualification
from karty.lab.tournament.play.batch import Batch, BatchResults, GameRange, LoadCheck
from karty.lab.tournament.play.planning import Planner
from karty.lab.tournament.play.referee import PlayedGame
from karty.lab.tournament.play.reuse import reuse_games
from karty.lab.tournament.play.schedule import Matchup
from karty.lab.tournament.play.scoreboard import Charge
from karty.lab.tournament.play.seat_cache import Venue
from karty.lab.tournament.play.store import Store
from karty.lab.workers.batches import cut_batches
from karty.lab.workers.pool import in_order, result_of

_BATCH_SECONDS = 0.5
_REFEREE_SECONDS = 0.0003
"""Roughly the least that a game takes, whoever plays it."""
_BATCHES_AHEAD = 3
"""For each worker."""
_WORTH_LANES, _WORTH_COMPILING = 1500, 10_000
"""So many games, in all."""
_QUICK_SHARE_OF_THE_LIMIT = 0.01
"""All lanes together have the time of one move."""


class Coordinator:
    def __init__(
        self,
        store: Store,
        entrants: Sequence[Entrant],
        venue: Venue,
        notify: Callable[[str], None],
    ) -> None:
        """`entrants` are in the order of their numbers."""
        self.contest = contest = store.contest()
        self.scoreboard = store.scoreboard()
        self._entrants, self._store, self._notify = entrants, store, notify
        self._announced = set(self.scoreboard.disqualified)
        self._contestants = len(entrants) - contest.rivals
        games = (
            self._contestants * contest.games_each // (1 if contest.rivals else contest.table_size)
        )
        self._uses_lanes = games >= _WORTH_LANES
        compiler = contest.game.compiler
        if self._uses_lanes and compiler and compiled_relay(contest.game, contest.rules):
            venue = venue._replace(compiled=games >= _WORTH_COMPILING or is_warm(compiler.module))
        self.venue = venue

    def run(
        self,
        executor: Executor,
        jobs: int,
        progress: Callable[[int, int], None],
        earlier: Store | None = None,
    ) -> None:
        """`progress` is told the games played, and the games in all as far as they are known."""
        self._executor = executor
        if not self._store.all_loaded:
            self._check_loading()
        self._check_rivals()
        if earlier and not self._store.tables():
            planned = Planner(self.contest, self.scoreboard).regular_tables({}, 0)
            reused = reuse_games(earlier, self._store, planned)
            self._notify(
                f"Reusing {counted(reused, self.contest.game.unit)} of unchanged entrants."
            )
            self.scoreboard = self._store.scoreboard()
        self._started = perf_counter() - self._store.seconds
        tables = self._store.tables() or self._draw(0)
        while tables:
            self._play(tables, jobs, progress)
            # The games of those disqualified do not count, so the others may need more.
            tables = self._draw(tables[-1].numbers.stop)

    def _check_rivals(self) -> None:
        for rival in sorted(self.scoreboard.disqualified - set(range(self._contestants))):
            raise KartyError(
                f"The rival {self._entrants[rival].name} "
                f"{disqualification(self.scoreboard.charges[rival])}\n"
                "No result against it can stand. Mend it, and give another --out."
            )

    def _check_loading(self) -> None:
        checks = [
            LoadCheck(self.contest, self.venue, *entrant) for entrant in enumerate(self._entrants)
        ]
        verdicts = in_order(self._executor, LoadCheck.run, checks, len(checks))
        faults = {}
        with closing(verdicts):
            for entrant, fault in enumerate(verdicts):
                if fault:
                    faults[entrant] = fault
                    self.scoreboard.charge(entrant, Charge(None, fault))
                    self._announce()
        self._store.add_load_faults(faults)

    def _draw(self, first_game: int) -> list[Matchup]:
        tables = Planner(self.contest, self.scoreboard).next_tables(first_game)
        if tables:
            self._store.add_tables(tables)
        return tables

    def _play(self, tables: list[Matchup], jobs: int, progress: Callable[[int, int], None]) -> None:
        scoreboard = self.scoreboard
        batches = in_order(self._executor, Batch.play, self._cut(tables), _BATCHES_AHEAD * jobs)
        total = 0
        with closing(batches):
            for results in batches:
                self._accept(results)
                self._check_rivals()
                if self._announce() or not total:
                    total = scoreboard.games + self._games_to_come(tables)
                progress(scoreboard.games, total)

    def _games_to_come(self, tables: list[Matchup]) -> int:
        """Those scheduled; or if more, about as many as the remaining entrants still lack."""
        contest, scoreboard = self.contest, self.scoreboard
        needed = len(scoreboard.remaining) * contest.games_each // contest.table_size
        needed *= not contest.rivals
        lacking = needed - sum(score.games for _, score in scoreboard.counted())
        return max(lacking, sum(len(left.numbers) for left in self._left(tables)))

    def _left(self, tables: list[Matchup]) -> Iterator[GameRange]:
        for table in tables:
            numbers = range(max(table.first_game, self.scoreboard.next_game), table.numbers.stop)
            if numbers and self.scoreboard.allows(table.group):
                yield GameRange(table, numbers)

    def _cut(self, tables: list[Matchup]) -> Iterator[Batch]:
        def cost(table: Matchup, _: range) -> float:
            return _REFEREE_SECONDS + sum(map(self._seconds_a_game, table.group))

        def is_wanted(table: Matchup) -> bool:
            return self.scoreboard.allows(table.group)

        for ranges in cut_batches(self._left(tables), cost, _BATCH_SECONDS, is_wanted):
            yield self._batch([GameRange(*each) for each in ranges])

    def _seconds_a_game(self, entrant: int) -> float:
        """A newcomer is taken to be slow, so that little is sent out before it is found to hang."""
        timing = self.scoreboard.timings[entrant]
        return timing.seconds / max(timing.games, 1) + _BATCH_SECONDS / (1 + timing.games) ** 2

    def _batch(self, ranges: Sequence[GameRange]) -> Batch:
        playing = {entrant for each in ranges for entrant in each.table.group}
        charges, timings = self.scoreboard.charges, self.scoreboard.timings
        quick = _QUICK_SHARE_OF_THE_LIMIT * self.contest.limits.move_seconds * self._uses_lanes
        return Batch(
            self.contest,
            self.venue,
            ranges,
            {entrant: self._entrants[entrant] for entrant in playing},
            {entrant: len(charges[entrant]) for entrant in playing},
            frozenset(each for each in playing if 0 < timings[each].mean < quick),
        )

    def _accept(self, results: BatchResults) -> None:
        accepted, missing = self._enter_games(results)
        numbers = {game.number for game in accepted}
        timings = [
            (games.table.group, timing)
            for games, timing in zip(results.ranges, results.timings, strict=True)
            if games.numbers[0] in numbers
        ]
        for group, timing in timings:
            self.scoreboard.time(group, timing)
        self._store.add_games(accepted, timings, perf_counter() - self._started)
        if missing:
            self._accept(result_of(self._executor.submit(self._batch(missing).play)))

    def _enter_games(self, results: BatchResults) -> tuple[list[PlayedGame], list[GameRange]]:
        """The games that count, and those left to play.

        Some are left if the worker gave up on an entrant for faults in games that turn out void.
        """
        accepted: list[PlayedGame] = []
        for place, (table, numbers) in enumerate(results.ranges):
            for number in numbers:
                if not self.scoreboard.allows(table.group):
                    break
                if number not in results.games:
                    rest = GameRange(table, range(number, numbers.stop))
                    later = results.ranges[place + 1 :]
                    return accepted, [
                        rest,
                        *(s for s in later if self.scoreboard.allows(s.table.group)),
                    ]
                accepted.append(results.games[number])
                self.scoreboard.enter(accepted[-1], table.counts_for)
        return accepted, []

    def _announce(self) -> bool:
        """Tell of those newly disqualified, and return whether there are any."""
        newly = sorted(self.scoreboard.disqualified - self._announced)
        for entrant in newly:
            why = disqualification(self.scoreboard.charges[entrant])
            self._notify(f"{self._entrants[entrant].name} {why}")
        self._announced.update(newly)
        return bool(newly)
