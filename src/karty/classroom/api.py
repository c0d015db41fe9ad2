"""This module offers the command `karty tournament` as a Python function."""

import html
import os
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from karty.bots.faults import Limits
from karty.catalogue import game_named, rules_for
from karty.classroom.contest import Contest, secret_seed
from karty.classroom.grading.results import Results
from karty.classroom.intake.entrant import IntakeOptions
from karty.classroom.reports import wording
from karty.classroom.reports.writing import table_rows
from karty.classroom.scale import Scale
from karty.classroom.tournament_run import TournamentRequest, hold_tournament
from karty.core.errors import whole_number
from karty.core.files import PathLike
from karty.core.options import HouseRules
from karty.core.streams import MAX_SEED
from karty.text.console import print_to_stderr
from karty.text.notices import checked_language, notices_in

_LIMITS = Limits()


@dataclass(frozen=True, repr=False)
class TournamentResult:
    """A `TournamentResult` holds the results, and shows the ranking in a terminal or a notebook."""

    _results: Results
    files: list[Path]
    """The paths of the result files that were written."""

    def as_dict(self) -> dict[str, Any]:
        """Return the results as the dictionary that `--format json` prints."""
        return self._results.as_dict()

    def csv_rows(self) -> list[dict[str, object]]:
        """Return the results by entrant, as `--format csv` prints and `pandas.DataFrame` takes."""
        return table_rows(self._results)

    def __repr__(self) -> str:
        """Return the ranking and its notes as plain text, for a terminal."""
        return wording.results_text(self._results)

    def _repr_html_(self) -> str:
        """Return the ranking, with questions for the teacher and notes, as HTML for a notebook."""
        standings = self._results.standings
        above, below = (
            "".join(f'<p style="white-space: pre-wrap">{html.escape(text)}</p>' for text in texts)
            for texts in (wording.questions(self._results), wording.notes(self._results))
        )
        title = html.escape(wording.heading(standings))
        return f"{above}<p><b>{title}</b></p>{wording.ranking_table(standings).html()}{below}"


def tournament(
    game: str,
    entrants: PathLike | Iterable[PathLike],
    out: PathLike,
    games: int = 2400,
    seed: int | str | None = None,
    *,
    rules: HouseRules | Mapping[str, object] | None = None,
    table_size: int = 2,
    against: PathLike | Iterable[PathLike] | None = None,
    grades: str | Mapping[object, float] | None = None,
    roster: PathLike | None = None,
    previous: PathLike | None = None,
    file: str | None = None,
    assignment: str | None = None,
    build: str | None = None,
    run: str | None = None,
    sandbox: str | None = None,
    move_time: float = _LIMITS.move_seconds,
    load_time: float = _LIMITS.load_seconds,
    memory: int = _LIMITS.megabytes,
    max_faults: int = _LIMITS.faults,
    jobs: int | None = None,
    cluster: str | None = None,
    notify: Callable[[str], None] = print_to_stderr,
    progress: Callable[[int, int], None] = lambda done, total: None,
    lang: str = "en",
) -> TournamentResult:
    """Rank a class and write the results to the folder `out`, or resume the tournament there.

    The keywords are the command's flags. `notify` is called with each message that the command
    prints on standard error. `progress` is called with the number of games played and the total.
    `lang` is the language of what the students get.
    """
    definition = game_named(game)
    if isinstance(seed, str) and re.fullmatch(r"[0-9]{1,20}", seed):  # JSON results may hold text.
        seed = int(seed)
    contest = Contest(
        definition,
        rules_for(definition, rules),
        secret_seed() if seed is None else whole_number("The seed", seed, 0, MAX_SEED),
        table_size,
        games,
        Limits(move_time, load_time, memory, faults=max_faults),
        scale=None if grades is None else Scale.parse(grades),
    )
    request = TournamentRequest(
        contest,
        _as_list(entrants),
        Path(out),
        has_seed=seed is not None,
        against=_as_list(() if against is None else against),
        intake=IntakeOptions(file, assignment, build, run),
        roster=None if roster is None else Path(roster),
        previous=None if previous is None else Path(previous),
        sandbox=sandbox,
        jobs=jobs,
        cluster=cluster,
        language=checked_language(lang),
    )
    with notices_in(lang):
        results, names = hold_tournament(request, notify, progress)
    return TournamentResult(results, [Path(out, name) for name in names])


def _as_list(given: object) -> list[object]:
    """Return the items of an iterable as a list, or put a single path or name into a list."""
    is_several = isinstance(given, Iterable) and not isinstance(given, str | os.PathLike)
    return list(given) if is_several else [given]  # type: ignore[call-overload]
