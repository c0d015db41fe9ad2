"""`karty play` runs a game against bots or friends in the terminal."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from karty.cli.options import LanguageOption, RuleOption, RulesOption, SeedOption, game_and_rules
from karty.core.errors import InputError
from karty.text.console import print_to_stderr

if TYPE_CHECKING:
    from karty.lab.records import Record

_SLOWEST_PACE = 10
"""The largest value of `--pace`, in seconds."""


def play(
    game: Annotated[
        str | None,
        typer.Argument(
            metavar="GAME", help="makao, crazy-eights, mau-mau, prsi, oczko or blackjack."
        ),
    ] = None,
    opponents: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[OPPONENT...]",
            help="Bots (see 'karty players'), strategy files, or human for another person.",
        ),
    ] = None,
    rounds: Annotated[
        int | None,
        typer.Option(
            "-n", "--rounds", metavar="N", help="The number of rounds of twenty-one; 5 by default."
        ),
    ] = None,
    seat: Annotated[
        int | None, typer.Option("--seat", metavar="S", help="Your seat; seat 0 starts.")
    ] = None,
    names: Annotated[
        list[str] | None,
        typer.Option(
            "--name", metavar="NAME", help="Your name; repeat the flag to name the other people."
        ),
    ] = None,
    rule: RuleOption = None,
    rules_file: RulesOption = None,
    seed: SeedOption = None,
    record: Annotated[
        Path | None, typer.Option("--record", metavar="FILE", help="Save every move in this file.")
    ] = None,
    resume: Annotated[
        Path | None,
        typer.Option("--resume", metavar="FILE", help="Resume the game saved in this file."),
    ] = None,
    language: LanguageOption = None,
    pace: Annotated[
        float, typer.Option("--pace", metavar="SECONDS", help="The pause before a bot's move.")
    ] = 0.5,
) -> None:
    """Play against bots, or with friends at one keyboard."""
    from karty.catalogue import GAMES
    from karty.cli.playing.seats import PERSON, new_seats, resumed_seats
    from karty.cli.playing.series import GameSeries
    from karty.cli.playing.terminal_game import TerminalGame, deal
    from karty.cli.playing.warm_up import WarmUp
    from karty.cli.screens import screen_class
    from karty.cli.screens.terminal import Terminal
    from karty.core.streams import GameStreams, seed_or_fresh
    from karty.lab.records import read_records
    from karty.lab.records.journal import Journal

    if not 0 <= pace <= _SLOWEST_PACE:
        raise InputError(f"The pace must be from 0 to {_SLOWEST_PACE} seconds, not {pace}.")
    terminal = Terminal(language, pace)
    if resume is not None:
        start = _read_game_to_resume(resume)
        _check_flags_match_record(start, game, rules_file, rule, seed, rounds, names, seat)
        seats = resumed_seats(start, opponents or ())
    elif game is None:
        listed = ", ".join(each.name for each in GAMES)
        raise InputError(f"Name a game ({listed}), or a file to --resume.")
    else:
        definition, rules = game_and_rules(game, rules_file, rule)
        screen = screen_class(definition)
        table = [PERSON, *opponents] if opponents else screen.default_table
        definition.check_table(rules, len(table))
        seats = new_seats(definition, table, seat, names or (), terminal.words.say("play.person"))
        if rounds not in (None, 1) and definition.unit != "round":
            raise InputError(f"{definition.title} has no rounds: leave out -n.")
        rounds = screen.default_rounds if rounds is None else rounds
        start = deal(definition, rules, seats, GameStreams(seed_or_fresh(seed)), rounds)
    first_table = TerminalGame(start, seats, terminal)
    if resume is not None and (record is None or record.resolve() == resume.resolve()):
        journal = Journal.reopen(resume, read_records(resume, warn=lambda _: None))
    else:
        journal = Journal() if record is None else Journal.create(record)
    # A user who chose the opponents, the seed or a saved game gets exactly that game, with no
    # stand-in bots, even if that means waiting for the compiler.
    is_casual = not opponents and seed is None and resume is None
    GameSeries(first_table, journal, WarmUp(start.game, terminal, may_stand_in=is_casual)).play()


def _read_game_to_resume(path: Path) -> "Record":
    """Return the last game in the record file, or raise `InputError` if that game is finished."""
    from collections import deque

    from karty.lab.records import read_records

    (last,) = deque(
        read_records(path, warn=lambda text: print_to_stderr(f"Warning: {text}")), maxlen=1
    )
    if last.outcome is not None:
        raise InputError(f"The game in {path} is finished. See it with karty replay.")
    return last


def _check_flags_match_record(
    record: "Record",
    game: str | None,
    rules_file: Path | None,
    rule: list[str] | None,
    seed: int | None,
    rounds: int | None,
    names: list[str] | None,
    seat: int | None,
) -> None:
    """Raise `InputError` if an argument or flag contradicts the saved game that is being resumed.

    The original command may be repeated with `--resume` added, but nothing in it can be changed.
    """
    definition, rules = game_and_rules(game or record.game.name, rules_file, rule)
    if definition.name != record.game.name:
        raise InputError(f"The saved game is {record.game.name}, not {definition.name}.")
    people = [at for at, argument in enumerate(record.strategies) if argument == "human"]
    agrees = {
        "rules": not (rules_file or rule) or rules == record.rules,
        "seed": seed in (None, record.seed),
        "number of rounds": rounds in (None, record.rounds),
        "names": set(names or ()) <= set(record.players),
        "seats": seat is None or seat in people,
    }
    for what, is_same in agrees.items():
        if not is_same:
            raise InputError(f"The {what} of a saved game cannot be changed. Leave that flag out.")
