"""This module carries out one run of a tournament, from reading the work to writing results."""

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
from karty.bots.starters import all_starters
from karty.classroom import file_names
from karty.classroom.contest import Contest
from karty.classroom.folder import (
    check_nothing_is_overwritten,
    check_roster_is_safe,
    check_unchanged,
    is_of_old_format,
    locked_store,
    open_store,
)
from karty.classroom.grading.habits import HabitSearch, sample_games
from karty.classroom.grading.results import Results, StudentReview
from karty.classroom.grading.standings import Standing, Standings
from karty.classroom.grading.worksheet import roster_for_grades
from karty.classroom.intake.building import build_programs
from karty.classroom.intake.entrant import Entrant, IntakeOptions
from karty.classroom.intake.fingerprints import BUILT_IN
from karty.classroom.intake.old_formats import match_stored_entrants
from karty.classroom.intake.reading import Intake, with_unique_names
from karty.classroom.phrases import counted
from karty.classroom.play.coordinator import Coordinator
from karty.classroom.play.referee import PlayedGame
from karty.classroom.play.reuse import obstacles_to_reuse
from karty.classroom.play.scoreboard import Scoreboard
from karty.classroom.play.seat_cache import RunSettings, affordable_jobs
from karty.classroom.play.store import FORMAT, Store
from karty.classroom.reports.aliases import aliases_for
from karty.classroom.reports.tournament_files import write_results
from karty.core.advice import option
from karty.core.errors import InputError
from karty.lab.workers.cluster import pool_or_cluster
from karty.lab.workers.pool import job_count, result_of
from karty.text.words import Words


@dataclass(frozen=True)
class TournamentRequest:
    """A `TournamentRequest` holds all that the teacher has asked of one run."""

    contest: Contest
    entrants: Sequence[object]
    out: Path
    has_seed: bool
    """Whether a seed was given. If not, that of the folder or of `previous` is used, if any."""
    against: Sequence[object] = ()
    intake: IntakeOptions = field(default_factory=IntakeOptions)
    roster: Path | None = None
    previous: Path | None = None
    sandbox: str | None = None
    jobs: int | None = None
    cluster: str | None = None
    language: str = "en"
    """The language of all that the students get. No result depends on it."""


def hold_tournament(
    request: TournamentRequest, notify: Callable[[str], None], progress: Callable[[int, int], None]
) -> tuple[Results, list[str]]:
    """Play or resume the tournament. Return its results and the names of the files written."""
    with _TournamentRun(request, notify) as run:
        run.read_inputs()
        results = run.play(progress)
        return results, write_results(results, request.out, request.language)


class _TournamentRun(ExitStack):
    """A `_TournamentRun` performs the steps of one run, and closes what they opened on exit."""

    def __init__(self, request: TournamentRequest, notify: Callable[[str], None]) -> None:
        """Prepare to run the tournament in `request`. `notify` gets the teacher's messages."""
        super().__init__()
        self._request, self._contest, self._notify = request, request.contest, notify

    def read_inputs(self) -> None:
        """Read and check the roster, the previous tournament, the entrants and the rivals.

        This writes nothing to the tournament's folder, so unusable input leaves it untouched.
        """
        request = self._request
        job_count(request.jobs)
        self._roster = roster_for_grades(
            request.roster, request.intake.assignment, self._contest.game.title, self._contest.scale
        )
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
        self._entrants = with_unique_names([*entrants, *rivals])
        self._contest = replace(self._contest, rivals=len(rivals))
        self._left_out = intake.left_out
        folders = [Path(os.fspath(each)) for each in request.entrants]  # type: ignore[call-overload]
        self._sandbox, warning = choose_sandbox(
            request.sandbox, [*private, *folders], is_class=intake.has_class
        )
        if warning and any(each.is_student for each in self._entrants):
            self._notify(warning)

    def play(self, progress: Callable[[int, int], None]) -> Results:
        """Lock the folder, build the programs, play the remaining games and return the results."""
        request = self._request
        self._store, scratch = self.enter_context(locked_store(request.out))
        if not (is_new := self._store.is_empty):
            self._prepare_to_resume()
        check_roster_is_safe(request.out, request.roster)
        jobs = request.jobs or affordable_jobs(len(self._entrants))
        self._entrants = self._move_snapshots(
            build_programs(self._entrants, self._sandbox, jobs), scratch
        )
        executor, threads = self.enter_context(pool_or_cluster(jobs, request.cluster))
        if is_new:
            earlier = _aliases_in(self._earlier) if self._earlier else {}
            names = [each.name for each in self._entrants if each.is_student]
            aliases = aliases_for(names, self._contest.seed, earlier)
            self._store.begin(self._contest, self._fingerprints(), aliases)
        settings = RunSettings(scratch, self._sandbox, workers=None if request.cluster else jobs)
        coordinator = Coordinator(self._store, self._entrants, settings, self._notify)
        contest = self._contest = coordinator.contest
        resuming = f"; resuming after {counted(coordinator.scoreboard.games, contest.game.unit)}"
        entrants = counted(len(self._entrants) - contest.rivals, "entrant")
        self._notify(f"{entrants}, seed {contest.seed}{'' if is_new else resuming}.")
        try:
            coordinator.run(executor, threads, progress, self._reusable_store())
            standings = Standings(contest, self._entrants, coordinator.scoreboard)
            results = Results(standings, self._store.seconds)
            self._complete_results(results, coordinator.scoreboard, executor)
        except KeyboardInterrupt:
            self._notify("The games so far are stored. Run the same command again to resume.")
            raise
        return results

    def _open_previous(self) -> Store | None:
        """Open the store of `--previous`, if given, and take its seed unless one was asked for."""
        request = self._request
        if request.previous is None:
            return None
        if request.previous.resolve() == request.out.resolve():
            raise InputError(
                f"{option('--previous')} and {option('--out')} must be different folders."
            )
        earlier = self.enter_context(open_store(request.previous))
        contest = earlier.contest()
        if contest.game != self._contest.game:
            raise InputError(
                f"{request.previous} is a tournament of {contest.game.name}. "
                f"{option('--previous')} must be a tournament of {self._contest.game.name}."
            )
        # The seed of an older folder can be worked out from a student's feedback.
        if not request.has_seed and not contest.is_of_old_format:
            self._contest = replace(self._contest, seed=contest.seed)
        return earlier

    def _reusable_store(self) -> Store | None:
        """Return the previous tournament's store if its games can be reused, or report why not."""
        if self._earlier and (terms := obstacles_to_reuse(self._earlier.contest(), self._contest)):
            self._notify(f"No earlier game can be reused, since these differ: {', '.join(terms)}.")
            return None
        return self._earlier

    def _prepare_to_resume(self) -> None:
        """Check that nothing has changed, upgrade an old store, and restore the entrants' order."""
        stored = self._store.fingerprints()
        if self._store.contest().is_of_old_format:
            self._entrants, late = match_stored_entrants(self._entrants, stored)
            self._left_out += late
        check_unchanged(
            self._store, self._contest, self._fingerprints(), has_seed=self._request.has_seed
        )
        if self._store.format == 1:
            check_nothing_is_overwritten(self._request.out, file_names.NEW_IN_FORMAT_2)
        if self._store.format < FORMAT:
            self._notify(
                "An earlier karty began this tournament, and its games stay as they were played. "
                f"Give another {option('--out')} to play them all as karty does now."
            )
            self._store.upgrade()
        by_name = {entrant.name: entrant for entrant in self._entrants}
        self._entrants = [by_name[name] for name in stored]

    def _fingerprints(self) -> dict[str, str]:
        """Return the hash of each entrant's work, by the entrant's name."""
        return {entrant.name: entrant.fingerprint for entrant in self._entrants}

    def _move_snapshots(self, entrants: list[Entrant], scratch: str) -> list[Entrant]:
        """Move the entrants' snapshots into `scratch`, and return entrants with the new paths.

        `scratch` is in the tournament's folder, which a cluster may share and the next run clears.
        """
        place = Path(shutil.move(self._workspace, scratch))
        return [
            replace(each, snapshot=str(place / Path(each.snapshot).relative_to(self._workspace)))
            if each.snapshot
            else each
            for each in entrants
        ]

    def _complete_results(
        self, results: Results, scoreboard: Scoreboard, executor: Executor
    ) -> None:
        """Add the habits, suspected copies, aliases, earlier ranks and roster to `results`."""
        students = results.students
        samples = sample_games(self._store, scoreboard, {each.number for each in students})
        words = Words(self._request.language)
        searches = [
            HabitSearch(self._contest, each.number, samples[each.number], words)
            for each in students
        ]
        futures = [executor.submit(search.run) for search in searches]
        results.sandboxed, results.not_entered = self._sandbox is not None, self._left_out
        works = [each.entrant for each in sorted(students, key=lambda each: each.number)]
        results.review_class(works, all_starters(self._contest.game), self._roster)
        for player, future in zip(students, futures, strict=True):
            faulty = self._faulty_games(player)
            game = faulty[0] if faulty else _game_to_show(player, samples[player.number])
            results.reviews[player.number] = StudentReview(result_of(future), game, faulty)
        results.aliases = _aliases_in(self._store)
        if self._earlier:
            entrants = [Entrant(*each) for each in self._earlier.fingerprints().items()]
            earlier = Standings(self._earlier.contest(), entrants, self._earlier.scoreboard())
            results.standings.compare_with(earlier)

    def _faulty_games(self, player: Standing) -> list[PlayedGame]:
        """Return the first game with each distinct fault of this entrant's, in order."""
        numbers = [first.game for first, *_ in player.charges_by_cause if first.game is not None]
        return [game for each in numbers for game in self._store.games(range(each, each + 1))]


def _game_to_show(player: Standing, sample: list[PlayedGame]) -> PlayedGame | None:
    """Choose the game for the feedback of a student who had no fault.

    It is one in which no rival failed, if there is any, and a loss, since that has more to teach.
    """
    return min(
        sample,
        key=lambda game: (bool(game.faults), game.scores[game.entrants.index(player.number)]),
        default=None,
    )


def _aliases_in(store: Store) -> dict[str, str]:
    """Return each student's alias in a stored tournament.

    A folder of format 1 or 2 stores no aliases, so they are derived from its seed.
    """
    contest, entrants = store.contest(), list(store.fingerprints().items())
    contestants = entrants[: len(entrants) - contest.rivals]
    students = [name for name, mark in contestants if not mark.startswith(BUILT_IN)]
    return aliases_for(students, contest.seed, store.aliases())
