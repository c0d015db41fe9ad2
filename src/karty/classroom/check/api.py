"""This module offers the command `karty check` as a Python function."""

from collections.abc import Callable, Mapping
from pathlib import Path

from karty.bots.faults import Limits
from karty.catalogue import game_named, rules_for
from karty.classroom.check.dry_run import DryRun, dry_run
from karty.classroom.check.submission_check import usual_table_sizes
from karty.classroom.contest import Contest
from karty.classroom.intake.entrant import IntakeOptions
from karty.classroom.intake.reading import path_text
from karty.core.files import PathLike
from karty.core.options import HouseRules
from karty.core.streams import seed_or_fresh
from karty.text.console import print_to_stderr
from karty.text.notices import notices_in
from karty.text.words import Words

_LIMITS = Limits()


def check(
    game: str,
    work: PathLike,
    games: int | None = None,
    seed: int | None = None,
    *,
    rules: HouseRules | Mapping[str, object] | None = None,
    table_size: int | None = None,
    roster: PathLike | None = None,
    file: str | None = None,
    assignment: str | None = None,
    build: str | None = None,
    run: str | None = None,
    sandbox: str | None = None,
    move_time: float = _LIMITS.move_seconds,
    load_time: float = _LIMITS.load_seconds,
    memory: int = _LIMITS.megabytes,
    notify: Callable[[str], None] = print_to_stderr,
    lang: str = "en",
) -> DryRun:
    """Find what would go wrong with a strategy, or with a class's strategies, in a tournament.

    The keywords are the command's flags. `notify` is called with each message that the command
    prints on standard error.
    """
    definition, limits = game_named(game), Limits(move_time, load_time, memory)
    size = 2 if table_size is None else table_size
    contest = Contest(
        definition, rules_for(definition, rules), seed_or_fresh(seed), size, 1, limits
    )
    with notices_in(lang):
        return dry_run(
            contest,
            path_text(work),
            [size] if table_size else usual_table_sizes(contest),
            notify,
            games=games,
            options=IntakeOptions(file, assignment, build, run),
            roster=None if roster is None else Path(roster),
            sandbox_mode=sandbox,
            # Cards are written as the student's code writes them, without symbols.
            words=Words(str(lang), symbols=False).under(contest.rules),
        )
