"""Runs a tournament from wherever its store stands to its end.

Workers play ahead, but games are accepted strictly by number. So who is disqualified, and when,
is the same on any number of workers, and whether or not the run was broken off.
"""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import closing
from time import perf_counter

from karty.classroom.intake.entrant import Entrant
from karty.classroom.phrases import counted, disqualification
from karty.classroom.play.batch import BatchResults, Block, LoadCheck, TournamentBatch
from karty.classroom.play.planning import Planner
from karty.classroom.play.referee import PlayedGame
from karty.classroom.play.reuse import reuse_games
from karty.classroom.play.schedule import Matchup
from karty.classroom.play.scoreboard import Charge
from karty.classroom.play.seat_cache import RunSettings
from karty.classroom.play.store import Store
from karty.core.errors import KartyError
from karty.lab.workers.pool import in_order, result_of

_BATCH_SECONDS = 0.5
_REFEREE_SECONDS = 0.001
"""Roughly the least that a game takes, whoever plays it."""
_BATCHES_AHEAD = 3
"""For each worker."""


class Coordinator:
    def __init__(
        self,
        store: Store,
        entrants: Sequence[Entrant],
        venue: RunSettings,
        notify: Callable[[str], None],
    ) -> None:
        """`entrants` are in the order of their numbers."""
        self.contest = contest = store.contest()
        self.scoreboard = store.scoreboard()
        self._entrants, self._store, self._notify = entrants, store, notify
        self._announced = set(self.scoreboard.disqualified)
        self._contestants = len(entrants) - contest.rivals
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
        batches = in_order(
            self._executor, TournamentBatch.play, self._cut(tables), _BATCHES_AHEAD * jobs
        )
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

    def _left(self, tables: list[Matchup]) -> Iterator[Block]:
        """A partly stored block is played from its start, to bring back its players' state."""
        for table in tables:
            for numbers in table.blocks(self.scoreboard.next_game):
                if self.scoreboard.allows(table.group):
                    yield Block(table, numbers)

    def _cut(self, tables: list[Matchup]) -> Iterator[TournamentBatch]:
        """Share out whole blocks, in batches that take about equally long."""
        blocks, seconds = [], 0.0
        for block in self._left(tables):
            blocks.append(block)
            seconds_a_game = _REFEREE_SECONDS + sum(map(self._seconds_a_game, block.table.group))
            seconds += seconds_a_game * len(block.numbers)
            if seconds >= _BATCH_SECONDS:
                yield self._batch(blocks)
                blocks, seconds = [], 0.0
        if blocks:
            yield self._batch(blocks)

    def _seconds_a_game(self, entrant: int) -> float:
        """A newcomer is taken to be slow, so that little is sent out before it is found to hang."""
        timing = self.scoreboard.timings[entrant]
        return timing.seconds / max(timing.games, 1) + _BATCH_SECONDS / (1 + timing.games) ** 2

    def _batch(self, blocks: Sequence[Block]) -> TournamentBatch:
        playing = {entrant for each in blocks for entrant in each.table.group}
        charges, first = self.scoreboard.charges, blocks[0].numbers.start
        return TournamentBatch(
            self.contest,
            self.venue,
            blocks,
            {entrant: self._entrants[entrant] for entrant in playing},
            {who: sum((game or 0) < first for game, _ in charges[who]) for who in playing},
        )

    def _accept(self, results: BatchResults) -> None:
        accepted, unfinished = self._enter_games(results)
        numbers = {game.number for game in accepted}
        timings = [
            (block.table.group, timing)
            for block, timing in zip(results.blocks, results.timings, strict=True)
            if block not in unfinished and not numbers.isdisjoint(block.numbers)
        ]
        for group, timing in timings:
            self.scoreboard.time(group, timing)
        self._store.add_games(accepted, timings, perf_counter() - self._started)
        if unfinished:
            self._accept(result_of(self._executor.submit(self._batch(unfinished).play)))

    def _enter_games(self, results: BatchResults) -> tuple[list[PlayedGame], list[Block]]:
        """Return the games that count, and the blocks that are left to play.

        Some are left if the worker gave up on an entrant for faults in games that turn out void.
        """
        accepted: list[PlayedGame] = []
        allows = self.scoreboard.allows
        for place, (table, numbers) in enumerate(results.blocks):
            for number in range(max(numbers.start, self.scoreboard.next_game), numbers.stop):
                if not allows(table.group):
                    break
                if number not in results.games:
                    later = results.blocks[place:]
                    return accepted, [block for block in later if allows(block.table.group)]
                accepted.append(results.games[number])
                self.scoreboard.enter(accepted[-1], table.counts_for)
        return accepted, []

    def _announce(self) -> bool:
        """Tell of those newly disqualified, and return whether there are any."""
        newly = sorted(self.scoreboard.disqualified - self._announced)
        for entrant in newly:
            self.venue.stop_file(entrant).touch()
            why = disqualification(self.scoreboard.charges[entrant])
            self._notify(f"{self._entrants[entrant].name} {why}")
        self._announced.update(newly)
        return bool(newly)
