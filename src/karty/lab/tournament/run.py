"""One run of a tournament, from its entrants to its files."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from contextlib import AbstractContextManager
from pathlib import Path

from karty.bots.specs import PlayerSpec
from karty.core.errors import InputError
from karty.lab.tournament.contest import Contest
from karty.lab.tournament.coordinator import Coordinator
from karty.lab.tournament.entrants import fingerprint
from karty.lab.tournament.folder import check_unchanged, claimed
from karty.lab.tournament.results import write_results
from karty.lab.tournament.standings import Standings
from karty.lab.tournament.wording import counted


def hold_tournament(
    contest: Contest,
    entrants: Sequence[PlayerSpec],
    folder: Path,
    workers: AbstractContextManager[tuple[Executor, int]],
    *,
    has_seed: bool,
    notify: Callable[[str], None],
    progress: Callable[[int, int], None],
) -> Standings:
    """Begin the tournament in `folder`, or resume it: with its own seed, unless `has_seed`."""
    if len(entrants) < contest.table_size:
        raise InputError(
            f"A table of {contest.table_size} needs as many entrants, not {len(entrants)}."
        )
    fingerprints = {entrant.name: fingerprint(entrant) for entrant in entrants}
    with claimed(folder) as (store, scratch):
        is_new = store.is_empty
        if not is_new:
            check_unchanged(store, contest, fingerprints, has_seed=has_seed)
        with workers as (executor, jobs):
            if is_new:
                store.begin(contest, fingerprints)
            coordinator = Coordinator(store, entrants, scratch, notify)
            contest, scoreboard = coordinator.contest, coordinator.scoreboard
            resuming = f"; resuming after {counted(scoreboard.games, contest.game.unit)}"
            notify(f"{len(entrants)} entrants, seed {contest.seed}{'' if is_new else resuming}.")
            try:
                coordinator.run(executor, jobs, progress)
            except KeyboardInterrupt:
                notify("The games so far are stored. The same command goes on from there.")
                raise
        standings = Standings(contest, list(store.fingerprints()), scoreboard, store.seconds)
        write_results(standings, folder)
    return standings
