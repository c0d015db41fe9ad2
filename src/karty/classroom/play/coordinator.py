"""This module plays a tournament to its end, from whatever point its store has reached.

Workers play ahead, but games are accepted strictly by number. So who is disqualified, and when, is
the same on any number of workers, and whether or not the run was interrupted.
"""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import closing
from time import perf_counter

from karty.classroom.intake.entrant import Entrant
from karty.classroom.phrases import counted, disqualification_text
from karty.classroom.play.batch import BatchResults, Block, LoadCheck, TournamentBatch
from karty.classroom.play.planning import Planner
from karty.classroom.play.referee import PlayedGame
from karty.classroom.play.reuse import reuse_games
from karty.classroom.play.schedule import Matchup
from karty.classroom.play.scoreboard import Charge
from karty.classroom.play.seat_cache import RunSettings
from karty.classroom.play.store import Store
from karty.core.advice import option
from karty.core.errors import KartyError
from karty.lab.workers.pool import in_order, result_of

_BATCH_SECONDS = 0.5
_REFEREE_SECONDS = 0.001
"""Roughly the shortest time that a game takes, whoever plays it."""
_BATCHES_AHEAD = 3
"""The number of batches for each worker that are sent out before their results are needed."""


class Coordinator:
    """A `Coordinator` schedules games, sends them to workers and stores the results in order."""

    def __init__(
        self,
        store: Store,
        entrants: Sequence[Entrant],
        settings: RunSettings,
        notify: Callable[[str], None],
    ) -> None:
        """Continue from what `store` holds. `entrants` must be in the order of their numbers."""
        self.contest = contest = store.contest()
        self.scoreboard = store.scoreboard()
        self._entrants, self._store, self._notify = entrants, store, notify
        self._announced = set(self.scoreboard.disqualified)
        self._contestants = len(entrants) - contest.rivals
        self.settings = settings

    def run(
        self,
        executor: Executor,
        jobs: int,
        progress: Callable[[int, int], None],
        earlier: Store | None = None,
    ) -> None:
        """Play and store all the remaining games, reusing those of `earlier` where possible.

        `progress` is called with the number of games played and the total, as far as it is known.
        """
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
        tables = self._store.tables() or self._schedule_tables(0)
        while tables:
            self._play(tables, jobs, progress)
            # A disqualified entrant's games do not count, so the others may need more.
            tables = self._schedule_tables(tables[-1].numbers.stop)

    def _check_rivals(self) -> None:
        """Stop the tournament with an error if a fixed rival has been disqualified."""
        for rival in sorted(self.scoreboard.disqualified - set(range(self._contestants))):
            raise KartyError(
                f"The rival {self._entrants[rival].name} "
                f"{disqualification_text(self.scoreboard.charges[rival])}\n"
                f"No result against it can count. Fix it, and give another {option('--out')}."
            )

    def _check_loading(self) -> None:
        """Load every entrant on the workers, and disqualify those that fail to load."""
        checks = [
            LoadCheck(self.contest, self.settings, *entrant)
            for entrant in enumerate(self._entrants)
        ]
        verdicts = in_order(self._executor, LoadCheck.run, checks, len(checks))
        faults = {}
        with closing(verdicts):
            for entrant, fault in enumerate(verdicts):
                if fault:
                    faults[entrant] = fault
                    self.scoreboard.charge(entrant, Charge(None, fault))
                    self._announce_disqualified()
        self._store.add_load_faults(faults)

    def _schedule_tables(self, first_game: int) -> list[Matchup]:
        """Plan, store and return the next tables, with games numbered from `first_game`."""
        tables = Planner(self.contest, self.scoreboard).next_tables(first_game)
        if tables:
            self._store.add_tables(tables)
        return tables

    def _play(self, tables: list[Matchup], jobs: int, progress: Callable[[int, int], None]) -> None:
        """Have the workers play these tables' remaining games, and accept the results in order."""
        scoreboard = self.scoreboard
        batches = in_order(
            self._executor, TournamentBatch.play, self._make_batches(tables), _BATCHES_AHEAD * jobs
        )
        total = 0
        with closing(batches):
            for results in batches:
                self._accept(results)
                self._check_rivals()
                if self._announce_disqualified() or not total:
                    total = scoreboard.games + self._games_to_come(tables)
                progress(scoreboard.games, total)

    def _games_to_come(self, tables: list[Matchup]) -> int:
        """Estimate the number of games that are left to play.

        It is the number scheduled, or the number that the remaining entrants lack if that is more.
        """
        contest, scoreboard = self.contest, self.scoreboard
        needed = len(scoreboard.remaining) * contest.games_each // contest.table_size
        needed *= not contest.rivals
        lacking = needed - sum(score.games for _, score in scoreboard.counted())
        return max(lacking, sum(len(left.numbers) for left in self._remaining_blocks(tables)))

    def _remaining_blocks(self, tables: list[Matchup]) -> Iterator[Block]:
        """Yield the blocks of these tables that are still to be played.

        A partly stored block is played again from its start, to restore its players' state.
        """
        for table in tables:
            for numbers in table.blocks(self.scoreboard.next_game):
                if self.scoreboard.allows(table.group):
                    yield Block(table, numbers)

    def _make_batches(self, tables: list[Matchup]) -> Iterator[TournamentBatch]:
        """Group the remaining blocks into batches that should take about equally long."""
        blocks, seconds = [], 0.0
        for block in self._remaining_blocks(tables):
            blocks.append(block)
            seconds_per_game = _REFEREE_SECONDS + sum(
                map(self._seconds_per_game, block.table.group)
            )
            seconds += seconds_per_game * len(block.numbers)
            if seconds >= _BATCH_SECONDS:
                yield self._batch(blocks)
                blocks, seconds = [], 0.0
        if blocks:
            yield self._batch(blocks)

    def _seconds_per_game(self, entrant: int) -> float:
        """Estimate the time that this entrant takes over one game.

        An entrant with few games is assumed to be slow, so that little work is sent out before it
        is found to hang.
        """
        timing = self.scoreboard.timings[entrant]
        return timing.seconds / max(timing.games, 1) + _BATCH_SECONDS / (1 + timing.games) ** 2

    def _batch(self, blocks: Sequence[Block]) -> TournamentBatch:
        """Return the task of playing these blocks, with their entrants and their earlier faults."""
        playing = {entrant for each in blocks for entrant in each.table.group}
        charges, first = self.scoreboard.charges, blocks[0].numbers.start
        return TournamentBatch(
            self.contest,
            self.settings,
            blocks,
            {entrant: self._entrants[entrant] for entrant in playing},
            {who: sum((game or 0) < first for game, _ in charges[who]) for who in playing},
        )

    def _accept(self, results: BatchResults) -> None:
        """Score and store a batch's valid games, and have any that the worker skipped played."""
        accepted, unfinished = self._enter_games(results)
        numbers = {game.number for game in accepted}
        timings = [
            (block.table.group, timing)
            for block, timing in zip(results.blocks, results.timings, strict=True)
            if block not in unfinished and not numbers.isdisjoint(block.numbers)
        ]
        for group, timing in timings:
            self.scoreboard.add_timings(group, timing)
        self._store.add_games(accepted, timings, perf_counter() - self._started)
        if unfinished:
            self._accept(result_of(self._executor.submit(self._batch(unfinished).play)))

    def _enter_games(self, results: BatchResults) -> tuple[list[PlayedGame], list[Block]]:
        """Add a batch's games to the scoreboard. Return them, and the blocks left to play.

        Blocks are left if the worker gave up on an entrant for faults in games that turn out not to
        count.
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
                self.scoreboard.add_game(accepted[-1], table.counts_for)
        return accepted, []

    def _announce_disqualified(self) -> bool:
        """Report new disqualifications to the user and the workers, and return True if any."""
        newly = sorted(self.scoreboard.disqualified - self._announced)
        for entrant in newly:
            self.settings.stop_file(entrant).touch()
            why = disqualification_text(self.scoreboard.charges[entrant])
            self._notify(f"{self._entrants[entrant].name} {why}")
        self._announced.update(newly)
        return bool(newly)
