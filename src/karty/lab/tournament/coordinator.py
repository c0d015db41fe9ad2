"""Runs a tournament from wherever its store stands to its end.

Workers play ahead, but games are accepted strictly by number. So who is disqualified, and when,
is the same on any number of workers, and whether or not the run was broken off.
"""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import closing
from time import perf_counter

from karty.bots.specs import PlayerSpec
from karty.lab.tournament.batch import Batch, BatchResults, GameRange, LoadCheck
from karty.lab.tournament.referee import PlayedGame
from karty.lab.tournament.schedule import Matchup, draw_tables
from karty.lab.tournament.scoreboard import Charge
from karty.lab.tournament.store import Store
from karty.lab.tournament.wording import disqualification
from karty.lab.workers.batches import cut_batches
from karty.lab.workers.pool import in_order, result_of

_BATCH_SECONDS = 0.5
_REFEREE_SECONDS = 0.0003
"""Roughly the least that a game takes, whoever plays it."""
_BATCHES_AHEAD = 3
"""For each worker."""


class Coordinator:
    def __init__(
        self,
        store: Store,
        entrants: Sequence[PlayerSpec],
        scratch: str,
        notify: Callable[[str], None],
    ) -> None:
        by_name = {entrant.name: entrant for entrant in entrants}
        self.contest = store.contest()
        self.scoreboard = store.scoreboard()
        self._entrants = [by_name[name] for name in store.fingerprints()]
        self._store = store
        self._scratch = scratch
        self._notify = notify
        self._announced = set(self.scoreboard.disqualified)

    def run(self, executor: Executor, jobs: int, progress: Callable[[int, int], None]) -> None:
        """`progress` is told the games played, and the games in all as far as they are known."""
        self._executor = executor
        if not self._store.all_loaded:
            self._check_loading()
        self._started = perf_counter() - self._store.seconds
        tables = self._store.tables() or self._draw(0)
        while tables:
            self._play(tables, jobs, progress)
            # The games of those disqualified do not count, so the others may need more.
            tables = self._draw(tables[-1].numbers.stop)

    def _check_loading(self) -> None:
        checks = [
            LoadCheck(self.contest, self._scratch, *entrant)
            for entrant in enumerate(self._entrants)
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
        contest, scoreboard = self.contest, self.scoreboard
        played = {group: score.games for group, score in scoreboard.counted()}
        tables = draw_tables(
            scoreboard.remaining, contest.table_size, contest.games_each, played, first_game
        )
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
                if self._announce() or not total:
                    total = scoreboard.games + self._games_to_come(tables)
                progress(scoreboard.games, total)

    def _games_to_come(self, tables: list[Matchup]) -> int:
        """Those scheduled; or if more, about as many as the remaining entrants still lack."""
        contest, scoreboard = self.contest, self.scoreboard
        needed = len(scoreboard.remaining) * contest.games_each // contest.table_size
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
        return Batch(
            self.contest,
            self._scratch,
            ranges,
            {entrant: self._entrants[entrant] for entrant in playing},
            {entrant: len(self.scoreboard.charges[entrant]) for entrant in playing},
        )

    def _accept(self, results: BatchResults) -> None:
        scoreboard = self.scoreboard
        accepted, missing = self._enter_games(results)
        for entrant, timing in results.timings.items():
            scoreboard.timings[entrant].add(timing)
        totals = {entrant: scoreboard.timings[entrant] for entrant in results.timings}
        self._store.add_games(accepted, totals, perf_counter() - self._started)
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
                self.scoreboard.enter(accepted[-1])
        return accepted, []

    def _announce(self) -> bool:
        """Tell of those newly disqualified, and return whether there are any."""
        newly = sorted(self.scoreboard.disqualified - self._announced)
        for entrant in newly:
            why = disqualification(self.scoreboard.charges[entrant])
            self._notify(f"{self._entrants[entrant].name} {why}")
        self._announced.update(newly)
        return bool(newly)
