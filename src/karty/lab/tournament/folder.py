"""The folder of a tournament: begun or resumed by one run at a time, and read for replays."""

import shutil
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path

from filelock import FileLock, Timeout

from karty.core.errors import IllegalMoveError, InputError, KartyError, whole_number
from karty.core.options import value_text
from karty.core.streams import MAX_GAME_NUMBER
from karty.lab import records
from karty.lab.tournament import file_names
from karty.lab.tournament.contest import Contest
from karty.lab.tournament.entrants import is_unchanged
from karty.lab.tournament.referee import play_again
from karty.lab.tournament.store import Store

_MOST_DIFFERENCES_LISTED = 10


@contextmanager
def claimed(folder: Path) -> Iterator[tuple[Store, str]]:
    """The store, for this run alone, and a scratch folder. The claim ends with the process."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except (FileExistsError, NotADirectoryError):
        raise InputError(f"Cannot make the folder {folder}: a file is in the way.") from None
    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(folder / file_names.LOCK, timeout=0))
        except Timeout:
            raise KartyError(f"Another run is writing to {folder}. Wait, or stop it.") from None
        if not (folder / file_names.DATABASE).exists():
            _check_nothing_is_lost(folder)
        store = stack.enter_context(Store.open(folder / file_names.DATABASE))
        scratch = folder.absolute() / file_names.SCRATCH
        scratch.mkdir(exist_ok=True)
        stack.callback(shutil.rmtree, scratch, ignore_errors=True)
        yield store, tempfile.mkdtemp(dir=scratch)


def check_unchanged(
    store: Store, asked: Contest, fingerprints: Mapping[str, str], *, has_seed: bool
) -> None:
    """Refuse to go on with a tournament on other terms, or with other entrants."""
    begun, entered = store.contest(), store.fingerprints()
    now = (asked if has_seed else replace(asked, seed=begun.seed)).terms()
    differences = [
        f"{term} was {value_text(value)}, and is now {value_text(now[term])}"
        for term, value in begun.terms().items()
        if now.get(term, value) != value
    ]
    for name in {**entered, **fingerprints}:
        if name not in entered:
            differences.append(f"the entrant {name} is new")
        elif name not in fingerprints:
            differences.append(f"the entrant {name} is missing")
        elif not is_unchanged(entered[name], fingerprints[name]):
            differences.append(f"the file of {name} has changed")
    if differences:
        listed = differences[:_MOST_DIFFERENCES_LISTED]
        if more := len(differences) - len(listed):
            listed.append(f"and {more} more")
        raise InputError(
            "The folder holds a different tournament, and is left as it is:\n  "
            + "\n  ".join(listed)
            + "\nUndo that to resume, or give another --out to begin anew."
        )


def read_game(folder: Path, number: int | None) -> records.Record:
    """The record of one game of the tournament in `folder`."""
    path = folder / file_names.DATABASE
    if not path.is_file():
        raise InputError(f"{folder} is not a tournament's folder: it has no {file_names.DATABASE}.")
    if number is None:
        raise InputError(f"Say which game of the tournament, as in: karty replay {folder} --only 0")
    with Store.open(path) as store:
        contest, entrants = store.contest(), list(store.fingerprints())
        played = store.game(whole_number("The number of the game", number, 0, MAX_GAME_NUMBER))
        if played is None:
            raise InputError(_why_not_played(store, number))
    try:
        match, players = play_again(contest, played), [entrants[each] for each in played.entrants]
    except (IllegalMoveError, ValueError, LookupError) as error:
        raise InputError(f"Game {number} of {path} is damaged: {error}.") from None
    faults = [
        records.Fault(seat, fault.kind.value, fault.step, fault.reason)
        for seat, fault in played.faults.items()
    ]
    return records.Record.of(
        contest.game, contest.rules, players, match, seed=contest.seed, number=number, faults=faults
    )


def _why_not_played(store: Store, number: int) -> str:
    scoreboard = store.scoreboard()
    if number < scoreboard.next_game:
        return f"Game {number} was not played: one of its entrants had been disqualified."
    if not scoreboard.games:
        return "The tournament has no games."
    return (
        f"There is no game {number}: the tournament's are numbered 0 to {scoreboard.next_game - 1}."
    )


def _check_nothing_is_lost(folder: Path) -> None:
    for name in (file_names.STANDINGS_CSV, file_names.STANDINGS_JSON, file_names.REPORT):
        if (folder / name).exists():
            raise InputError(
                f"{folder / name} exists, and would be overwritten. Move it, or give another --out."
            )
