"""One run of a tournament, from its entrants to its files."""

import os
import shutil
import tempfile
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from itertools import cycle, islice
from pathlib import Path

from karty.bots.process.sandbox import choose_sandbox
from karty.classroom import file_names
from karty.classroom.contest import Contest
from karty.classroom.folder import (
    check_nothing_is_lost,
    check_unchanged,
    claimed,
    is_of_old_format,
    opened,
)
from karty.classroom.grading.copies import find_copies
from karty.classroom.grading.habits import HabitSearch, sample_games
from karty.classroom.grading.matching import Matching
from karty.classroom.grading.results import Results, StudentReview
from karty.classroom.grading.roster import Roster
from karty.classroom.grading.standings import Standing, Standings
from karty.classroom.grading.worksheet import check_scale
from karty.classroom.intake.building import built
from karty.classroom.intake.entrant import Entrant, IntakeOptions
from karty.classroom.intake.fingerprints import BUILT_IN
from karty.classroom.intake.old_formats import as_begun
from karty.classroom.intake.reading import Intake, with_names_apart
from karty.classroom.phrases import counted
from karty.classroom.play.coordinator import Coordinator
from karty.classroom.play.referee import PlayedGame
from karty.classroom.play.reuse import obstacles
from karty.classroom.play.scoreboard import Scoreboard
from karty.classroom.play.seat_cache import RunSettings, affordable_jobs
from karty.classroom.play.store import FORMAT, Store
from karty.classroom.reports.aliases import aliases_for
from karty.classroom.reports.writing import write_results
from karty.core.errors import InputError
from karty.lab.workers.cluster import pool_or_cluster
from karty.lab.workers.pool import job_count, result_of


@dataclass(frozen=True)
class TournamentRequest:
    """What the teacher has asked for."""

    contest: Contest
    entrants: Sequence[object]
    out: Path
    has_seed: bool
    """Otherwise the seed is that of the folder, or of the previous tournament, if there is one."""
    against: Sequence[object] = ()
    intake: IntakeOptions = field(default_factory=IntakeOptions)
    roster: Path | None = None
    previous: Path | None = None
    sandbox: str | None = None
    jobs: int | None = None
    cluster: str | None = None


def hold_tournament(
    request: TournamentRequest, notify: Callable[[str], None], progress: Callable[[int, int], None]
) -> tuple[Results, list[str]]:
    """Begin the tournament, or resume it. Also returns the names of the files written."""
    with _TournamentRun(request, notify) as run:
        run.take_in()
        results = run.play(progress)
        return results, write_results(results, request.out)


class _TournamentRun(ExitStack):
    def __init__(self, request: TournamentRequest, notify: Callable[[str], None]) -> None:
        super().__init__()
        self._request, self._contest, self._notify = request, request.contest, notify

    def take_in(self) -> None:
        """Read all that was given. Nothing is written to the folder unless it can be used."""
        request = self._request
        job_count(request.jobs)
        self._roster = self._read_roster()
        self._earlier = self._open_previous()
        private = [request.out, *filter(None, (request.previous, request.roster))]
        self._workspace = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="karty-")))
        options = request.intake._replace(is_for_old_folder=is_of_old_format(request.out))
        intake = Intake(self._contest.game, options, self._workspace, private)
        entrants = intake.read(request.entrants, self._notify)
        rivals, size = list(map(intake.player, request.against)), self._contest.table_size
        for rival in rivals:
            if rival.problem:
                raise InputError(f"The rival {rival.name} cannot play. {rival.problem.reason}")
        if len(entrants) < (1 if rivals else size):
            raise InputError(f"A table of {size} needs as many entrants, not {len(entrants)}.")
        rivals = list(islice(cycle(rivals), max(len(rivals), size - 1)))
        self._entrants = with_names_apart([*entrants, *rivals])
        self._contest = replace(self._contest, rivals=len(rivals))
        self._left_out = intake.left_out
        folders = [Path(os.fspath(each)) for each in request.entrants]  # type: ignore[call-overload]
        self._sandbox, warning = choose_sandbox(
            request.sandbox, [*private, *folders], is_class=intake.has_class
        )
        if warning and any(each.is_student for each in self._entrants):
            self._notify(warning)

    def play(self, progress: Callable[[int, int], None]) -> Results:
        request = self._request
        self._store, scratch = self.enter_context(claimed(request.out))
        if not (is_new := self._store.is_empty):
            self._prepare_to_resume()
        self._check_roster_is_safe()
        jobs = request.jobs or affordable_jobs(len(self._entrants))
        self._entrants = self._moved(
            built(self._entrants, request.intake.build, self._sandbox, jobs), scratch
        )
        executor, threads = self.enter_context(pool_or_cluster(jobs, request.cluster))
        if is_new:
            earlier = _aliases_in(self._earlier) if self._earlier else {}
            names = [each.name for each in self._entrants if each.is_student]
            aliases = aliases_for(names, self._contest.seed, earlier)
            self._store.begin(self._contest, self._fingerprints(), aliases)
        venue = RunSettings(scratch, self._sandbox, workers=None if request.cluster else jobs)
        coordinator = Coordinator(self._store, self._entrants, venue, self._notify)
        contest = self._contest = coordinator.contest
        resuming = f"; resuming after {counted(coordinator.scoreboard.games, contest.game.unit)}"
        entrants = counted(len(self._entrants) - contest.rivals, "entrant")
        self._notify(f"{entrants}, seed {contest.seed}{'' if is_new else resuming}.")
        try:
            coordinator.run(executor, threads, progress, self._reusable())
            standings = Standings(contest, self._entrants, coordinator.scoreboard)
            results = Results(standings, self._store.seconds)
            self._complete(results, coordinator.scoreboard, executor)
        except KeyboardInterrupt:
            self._notify("The games so far are stored. The same command goes on from there.")
            raise
        return results

    def _read_roster(self) -> Roster | None:
        request, contest = self._request, self._contest
        if request.roster is None:
            return None
        roster = Roster.read(request.roster, request.intake.assignment, contest.game.title)
        if contest.scale:
            check_scale(roster, contest.scale)
        return roster

    def _open_previous(self) -> Store | None:
        request = self._request
        if request.previous is None:
            return None
        if request.previous.resolve() == request.out.resolve():
            raise InputError("--previous must be another folder than --out.")
        earlier = self.enter_context(opened(request.previous))
        contest = earlier.contest()
        if contest.game != self._contest.game:
            raise InputError(f"{request.previous} is a tournament of {contest.game.name}.")
        # The seed of an older folder can be worked out from a student's feedback.
        if not request.has_seed and not contest.is_of_old_format:
            self._contest = replace(self._contest, seed=contest.seed)
        return earlier

    def _reusable(self) -> Store | None:
        if self._earlier and (terms := obstacles(self._earlier.contest(), self._contest)):
            self._notify(f"No earlier game can be reused, since these differ: {', '.join(terms)}.")
            return None
        return self._earlier

    def _prepare_to_resume(self) -> None:
        stored = self._store.fingerprints()
        if self._store.contest().is_of_old_format:
            self._entrants, late = as_begun(self._entrants, stored)
            self._left_out += late
        check_unchanged(
            self._store, self._contest, self._fingerprints(), has_seed=self._request.has_seed
        )
        if self._store.format == 1:
            check_nothing_is_lost(self._request.out, file_names.NEW_IN_FORMAT_2)
        if self._store.format < FORMAT:
            self._notify(
                "An earlier karty began this tournament, and its games stay as they were played. "
                "Give another --out to play them all as karty does now."
            )
            self._store.upgrade()
        by_name = {entrant.name: entrant for entrant in self._entrants}
        self._entrants = [by_name[name] for name in stored]

    def _check_roster_is_safe(self) -> None:
        worksheet, roster = self._request.out / file_names.WORKSHEET, self._request.roster
        if roster and worksheet.resolve() == roster.resolve():
            raise InputError(f"The roster {roster} would be overwritten. Move it, or copy it.")

    def _fingerprints(self) -> dict[str, str]:
        return {entrant.name: entrant.fingerprint for entrant in self._entrants}

    def _moved(self, entrants: list[Entrant], scratch: str) -> list[Entrant]:
        """Into the tournament's folder, which a cluster may share, and the next run clears."""
        place = Path(shutil.move(self._workspace, scratch))
        return [
            replace(each, snapshot=str(place / Path(each.snapshot).relative_to(self._workspace)))
            if each.snapshot
            else each
            for each in entrants
        ]

    def _complete(self, results: Results, scoreboard: Scoreboard, executor: Executor) -> None:
        students = results.students
        samples = sample_games(self._store, scoreboard, {each.number for each in students})
        searches = [
            HabitSearch(self._contest, each.number, samples[each.number]) for each in students
        ]
        futures = [executor.submit(search.run) for search in searches]
        results.copies = find_copies(self._contest.game, [each.entrant for each in students])
        for player, future in zip(students, futures, strict=True):
            game = self._game_to_show(player, samples[player.number])
            results.reviews[player.number] = StudentReview(result_of(future), game)
        results.sandboxed, results.not_entered = self._sandbox is not None, self._left_out
        results.aliases = _aliases_in(self._store)
        if self._earlier:
            entrants = [Entrant(*each) for each in self._earlier.fingerprints().items()]
            earlier = Standings(self._earlier.contest(), entrants, self._earlier.scoreboard())
            results.standings.compare_with(earlier)
        if self._roster:
            in_order = sorted(students, key=lambda each: each.number)
            works = [each.entrant for each in in_order]
            results.matching = Matching(self._roster, works, self._left_out)
            results.not_entered = self._left_out + results.matching.without_work

    def _game_to_show(self, player: Standing, sample: list[PlayedGame]) -> PlayedGame | None:
        """That of its first fault; or else one that it lost, which has more to teach."""
        for number, _ in player.charges:
            if number is not None:
                return self._store.games(range(number, number + 1))[0]
        return min(
            sample, key=lambda game: game.scores[game.entrants.index(player.number)], default=None
        )


def _aliases_in(store: Store) -> dict[str, str]:
    """A folder of format 1 or 2 stores no aliases, since they follow from its seed."""
    contest, entrants = store.contest(), list(store.fingerprints().items())
    contestants = entrants[: len(entrants) - contest.rivals]
    students = [name for name, mark in contestants if not mark.startswith(BUILT_IN)]
    return aliases_for(students, contest.seed, store.aliases())
