"""This module reads house rules from a TOML file and from flags, and writes such a file."""

import json
import re
import tomllib
from collections.abc import Iterable, Mapping
from typing import Any

from karty.bots.ranges import value_range
from karty.catalogue import overridden_options, rules_for
from karty.catalogue.definition import GameDefinition
from karty.core.errors import InputError, quoted
from karty.core.files import PathLike, read_text
from karty.core.options import HouseRules, normalised_name
from karty.text.console import print_to_stderr

FORMAT = 1
_DEEPEST_NESTING = 20
_STRINGS_AND_COMMENTS = re.compile(r"""#.*|"[^"\n]*"|'[^'\n]*'""")
# `True` and unquoted words are not valid TOML, but their meaning is clear, so they get quotes.
_BARE_WORDS = re.compile(
    r"""^([ \t]*[\w-]+[ \t]*=[ \t]*) ((?:[^\W\d]|\w+[ \t♥♦♣♠]*+:) [^"'\\\#=\n]*+) (?=\#|$)""",
    re.MULTILINE | re.VERBOSE,
)
# This table restores the plain quotes, hyphens and spaces that word processors replace.
_PLAIN_PUNCTUATION = str.maketrans("“”„‘’–‑\xa0", '"""\'\'-- ', "\u200b\ufeff")


def read_rules(
    game: GameDefinition, file: PathLike | None = None, flags: Iterable[str] = ()
) -> HouseRules:
    """Return the game's rules, changed first by the file's options and then by the flags."""
    saved = saved_options(game, file)
    rules = rules_for(game, typed_options(game, flags), saved)
    warn_of_overridden(game, rules, saved)
    return rules


def typed_options(game: GameDefinition, flags: Iterable[str]) -> dict[str, str]:
    """Return the values of `NAME=VALUE` flags by the option's name. A value may yet be a range."""
    typed: dict[str, str] = {}
    for name, value in map(_split_flag, flags):
        option = game.rules.option(name)
        earlier = typed.setdefault(option.name, value)
        is_range = value_range(name, value) or value_range(name, earlier)
        if earlier != value and (is_range or option.read(earlier) != option.read(value)):
            raise InputError(f"The option {option.name} is given twice, with two values.")
    return typed


def warn_of_overridden(game: GameDefinition, rules: HouseRules, saved: Mapping[str, Any]) -> None:
    """Say which of a file's `saved` options are overridden in `rules`.

    They are not refused as a flag would be, because a file that has opened once must always open.
    """
    usual = game.rules.as_dict()
    names = [name for name, value in saved.items() if usual[name] != value == getattr(rules, name)]
    for problem in overridden_options(game, rules, names):
        print_to_stderr(f"In the rules file, {problem}")


def rules_file_text(game: GameDefinition, rules: HouseRules) -> str:
    """Return the text of a rules file that sets every option of the game as `rules` do."""
    entries = {"format": FORMAT, "game": game.name, **rules.as_dict()}
    return "".join(f"{name} = {json.dumps(value)}\n" for name, value in entries.items())


def _split_flag(flag: str) -> tuple[str, str]:
    """Split a `NAME=VALUE` flag into its name and its value, without quotes around the value."""
    name, equals, value = flag.translate(_PLAIN_PUNCTUATION).partition("=")
    if not equals:
        raise InputError(f"A rule is written NAME=VALUE, not {quoted(flag)}.")
    return name, value.strip().strip("\"'")


def saved_options(game: GameDefinition, path: PathLike | None) -> dict[str, Any]:
    """Read a rules file, if one is given, and return its checked options by name."""
    if path is None:
        return {}
    text = read_text(path, "rules file")
    try:
        texts = {option.name for option in game.rules.options() if option.tidy}
        entries = [
            (name, _as_text(value) if normalised_name(name) in texts else value)
            for name, value in _parse(text.translate(_PLAIN_PUNCTUATION)).items()
        ]
        return game.rules.read_options(
            (name, value) for name, value in entries if not _is_file_metadata(game, name, value)
        )
    except InputError as error:
        raise InputError(f"In the rules file {path}: {error}") from None


def _parse(text: str) -> dict[str, Any]:
    """Parse a rules file as TOML, but also accept words that lack their quotes."""
    # Options are flat, and the parser is slow or overflows on deep brackets and dotted keys.
    bare = _STRINGS_AND_COMMENTS.sub("", text)
    if sum(map(bare.count, "[{.")) > _DEEPEST_NESTING:
        raise InputError(
            f"It has more than {_DEEPEST_NESTING} brackets and dots. Options cannot be nested, "
            "so write each one as name = value."
        )
    try:
        return tomllib.loads(_BARE_WORDS.sub(lambda found: f'{found[1]}"{found[2].strip()}"', text))
    except (ValueError, RecursionError) as error:
        place = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(place[1]) - 1] if place else text.rstrip().rpartition("\n")[2]
        raise InputError(
            f"{error}: {quoted(line)}. Write each option once, on a line of its own, with words "
            'in quotes: name = "word", name = 5 or name = true.'
        ) from None


def _as_text(value: object) -> object:
    """Convert the value of a text option to text, if it was written as a list or a table."""
    if isinstance(value, dict):
        return "; ".join(f"{name}: {_joined(each, ', ')}" for name, each in value.items())
    return _joined(value, "; ")


def _joined(value: object, separator: str) -> object:
    """Join a list's items with the separator. Any other value is returned unchanged."""
    return separator.join(map(str, value)) if isinstance(value, list) else value


def _is_file_metadata(game: GameDefinition, name: str, value: object) -> bool:
    """Return whether an entry is `format` or `game`, which describe the file and are not options.

    Raise an `InputError` if either has the wrong value, or if the entry is a TOML table.
    """
    if isinstance(value, dict):
        raise InputError(
            f"Put the options at the top of the file, not under a heading such as {quoted(name)}."
        )
    if normalised_name(name) == "format" and str(value) != str(FORMAT):
        raise InputError(f"It has format {quoted(value)}, and this karty reads format {FORMAT}.")
    if normalised_name(name) == "game" and normalised_name(str(value)) != normalised_name(
        game.name
    ):
        raise InputError(f"It is for {quoted(value)}, not for {game.name}.")
    return normalised_name(name) in ("format", "game")
