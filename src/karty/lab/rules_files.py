"""House rules from a TOML file and from `NAME=VALUE` flags."""

import re
import tomllib
from collections.abc import Iterable
from typing import Any

from karty.catalogue.definition import GameDefinition
from karty.core.errors import InputError, quoted
from karty.core.files import PathLike, read_text
from karty.core.options import HouseRules, spelling

FORMAT = 1
_DEEPEST_NESTING = 20
_STRINGS_AND_COMMENTS = re.compile(r"""#.*|"[^"\n]*"|'[^'\n]*'""")
# `True`, or words without their quotes, are no TOML, but can mean only one thing.
_BARE_WORDS = re.compile(
    r"""^([ \t]*[\w-]+[ \t]*=[ \t]*) ((?:[^\W\d]|\w+[ \t♥♦♣♠]*+:) [^"'\\\#=\n]*+) (?=\#|$)""",
    re.MULTILINE | re.VERBOSE,
)
# What word processors put in place of plain quotes, hyphens and spaces.
_PLAIN_PUNCTUATION = str.maketrans("“”„‘’–‑\xa0", '"""\'\'-- ', "\u200b\ufeff")


def read_rules(
    game: GameDefinition, file: PathLike | None = None, flags: Iterable[str] = ()
) -> HouseRules:
    """The game's rules with the file's options changed, and then those of the flags."""
    options = {} if file is None else _file_options(game, file)
    return game.rules.changed(options | game.rules.read_options(map(_split_flag, flags)))


def _split_flag(flag: str) -> tuple[str, str]:
    name, equals, value = flag.translate(_PLAIN_PUNCTUATION).partition("=")
    if not equals:
        raise InputError(f"A rule is written NAME=VALUE, not {quoted(flag)}.")
    return name, value.strip().strip("\"'")


def _file_options(game: GameDefinition, path: PathLike) -> dict[str, Any]:
    text = read_text(path, "rules file")
    try:
        texts = {option.name for option in game.rules.options() if option.tidy}
        entries = [
            (name, _as_text(value) if spelling(name) in texts else value)
            for name, value in _parse(text.translate(_PLAIN_PUNCTUATION)).items()
        ]
        return game.rules.read_options(
            (name, value) for name, value in entries if not _is_about_file(game, name, value)
        )
    except InputError as error:
        raise InputError(f"In the rules file {path}: {error}") from None


def _parse(text: str) -> dict[str, Any]:
    # Options are flat, and the parser is slow or overflows on deep brackets and dotted keys.
    bare = _STRINGS_AND_COMMENTS.sub("", text)
    if sum(map(bare.count, "[{.")) > _DEEPEST_NESTING:
        raise InputError(f"It nests past the limit of {_DEEPEST_NESTING}; options are not nested.")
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
    """The entries of a text option may also be written as a list, or as a table."""
    if isinstance(value, dict):
        return "; ".join(f"{name}: {_joined(each, ', ')}" for name, each in value.items())
    return _joined(value, "; ")


def _joined(value: object, separator: str) -> object:
    return separator.join(map(str, value)) if isinstance(value, list) else value


def _is_about_file(game: GameDefinition, name: str, value: object) -> bool:
    """Check the entries that are not options: `format` and `game`."""
    if isinstance(value, dict):
        raise InputError(f"Options stand at the top, not under a heading such as {quoted(name)}.")
    if spelling(name) == "format" and str(value) != str(FORMAT):
        raise InputError(f"It has format {quoted(value)}, and this karty reads format {FORMAT}.")
    if spelling(name) == "game" and spelling(str(value)) != spelling(game.name):
        raise InputError(f"It is for {quoted(value)}, not for {game.name}.")
    return spelling(name) in ("format", "game")
