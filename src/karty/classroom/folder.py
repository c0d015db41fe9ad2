"""This module opens a tournament's folder: locked for one run, or just to read its games."""

import shutil
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path

from filelock import FileLock, Timeout

from karty.classroom import file_names
from karty.classroom.contest import Contest
from karty.classroom.play.referee import record_of
from karty.classroom.play.store import Store
from karty.core.advice import option
from karty.core.errors import IllegalMoveError, InputError, KartyError, whole_number
from karty.core.options import value_text
from karty.core.streams import MAX_GAME_NUMBER
from karty.lab import records

_MOST_DIFFERENCES_LISTED = 10


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Create a folder for results, and lock it so that no other run can use it meanwhile.

    The lock is released even if the process is killed.
    """
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except (FileExistsError, NotADirectoryError):
        raise InputError(f"Cannot make the folder {folder}: a file is in the way.") from None
    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(folder / file_names.LOCK, timeout=0))
        except Timeout:
            raise KartyError(f"Another run is writing to {folder}. Wait, or stop it.") from None
        yield


@contextmanager
def locked_store(folder: Path) -> Iterator[tuple[Store, str]]:
    """Create and lock a tournament's folder, and yield its store and a new scratch folder."""
    with locked(folder), ExitStack() as stack:
        if not (folder / file_names.DATABASE).exists():
            check_nothing_is_overwritten(folder, file_names.RESULTS)
        store = stack.enter_context(Store.open(folder / file_names.DATABASE))
        scratch = folder.absolute() / file_names.SCRATCH
        scratch.mkdir(exist_ok=True)
        stack.callback(shutil.rmtree, scratch, ignore_errors=True)
        yield store, tempfile.mkdtemp(dir=scratch)


def check_unchanged(
    store: Store, asked: Contest, fingerprints: Mapping[str, str], *, has_seed: bool
) -> None:
    """Refuse to resume a stored tournament if its terms or its entrants have changed."""
    begun, entered = store.contest(), store.fingerprints()
    now = asked if has_seed else replace(asked, seed=begun.seed)
    differences = [
        f"{term} was {value_text(before) or 'not set'}, and is now {value_text(after) or 'not set'}"
        for term, (before, after) in now.differences_from(begun).items()
    ]
    if begun.rivals == asked.rivals and begun.rivals:
        rivals = [list(each)[-begun.rivals :] for each in (entered, fingerprints)]
        if rivals[0] != rivals[1]:
            before, after = map(" ".join, rivals)
            differences.append(f"{option('--against')} was {before}, and is now {after}")
    for name in {**entered, **fingerprints}:
        if name not in entered:
            differences.append(f"the entrant {name} is new")
        elif name not in fingerprints:
            differences.append(f"the entrant {name} is missing")
        elif entered[name] != fingerprints[name]:
            differences.append(f"the file of {name} has changed")
    if differences:
        listed = differences[:_MOST_DIFFERENCES_LISTED]
        if more := len(differences) - len(listed):
            listed.append(f"and {more} more")
        raise InputError(
            "The folder holds a different tournament, and is left as it is:\n  "
            + "\n  ".join(listed)
            + "\nUndo these changes to resume it, "
            + f"or give another {option('--out')} to begin a new one."
        )


@contextmanager
def open_store(folder: Path) -> Iterator[Store]:
    """Open the store of an existing tournament, for reading."""
    path = folder / file_names.DATABASE
    if not path.is_file():
        raise InputError(f"{folder} is not a tournament's folder: it has no {file_names.DATABASE}.")
    with Store.open(path) as store:
        yield store


def is_of_old_format(folder: Path) -> bool:
    """Return whether the folder holds a tournament that was begun in format 1 or 2."""
    if not (folder / file_names.DATABASE).is_file():
        return False
    with open_store(folder) as store:
        return not store.is_empty and store.contest().is_of_old_format


def read_game(folder: Path, number: int | None) -> records.Record:
    """Return the record of the game with this number, from the tournament in `folder`."""
    with open_store(folder) as store:
        if number is None:
            raise InputError(
                f"Say which game of the tournament, as in: karty replay {folder} --only 0"
            )
        contest, names = store.contest(), list(store.fingerprints())
        number = whole_number("The number of the game", number, 0, MAX_GAME_NUMBER)
        if not (games := store.games(range(number, number + 1))):
            raise InputError(_why_not_played(store, number))
    try:
        record = record_of(contest, games[0], [names[each] for each in games[0].entrants])
    except (IllegalMoveError, ValueError, LookupError) as error:
        path = folder / file_names.DATABASE
        raise InputError(f"Game {number} of {path} is damaged: {error}.") from None
    return record if contest.hashes_deals else replace(record, seed=contest.seed)


def _why_not_played(store: Store, number: int) -> str:
    """Return a message that explains why the store has no game with this number."""
    scoreboard = store.scoreboard()
    if number < scoreboard.next_game:
        return (
            f"Game {number} was not played: one of its entrants had been disqualified, "
            f"or its number is from the {option('--previous')} tournament."
        )
    if not scoreboard.games:
        return "The tournament has no games."
    return (
        f"There is no game {number}: the tournament's are numbered 0 to {scoreboard.next_game - 1}."
    )


def check_nothing_is_overwritten(folder: Path, names: Iterable[str]) -> None:
    """Raise `InputError` if the folder already holds a file with one of these names."""
    for name in names:
        if (folder / name).exists():
            raise InputError(
                f"{folder / name} exists, and would be overwritten. "
                f"Move it, or give another {option('--out')}."
            )


def check_roster_is_safe(folder: Path, roster: Path | None) -> None:
    """Refuse a roster that is the very file to which the folder's worksheet will be written."""
    if roster and (folder / file_names.WORKSHEET).resolve() == roster.resolve():
        raise InputError(f"The roster {roster} would be overwritten. Move it, or copy it.")
