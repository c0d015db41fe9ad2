"""Commands for the user to paste into a shell."""

import os
import re
import shlex

from karty.text.plain import one_line

_BARE = re.compile(r"[\w./:=+-]+")
# What sh, PowerShell or cmd.exe acts on even between double quotes.
_ACTIVE_IN_QUOTES = re.compile(r'["$`!%“”„]|\\\\|\\$')


def command(*words: object) -> str:
    """A line that cmd.exe, PowerShell and sh all read as these words.

    They share no way to quote `$`, `%` and a few more, which are quoted for this system's shell.

    >>> print(command("karty", "replay", "my games.jsonl"))
    karty replay "my games.jsonl"
    """
    return one_line(" ".join(_quoted(str(word)) for word in words))


def _quoted(word: str) -> str:
    if _BARE.fullmatch(word):
        return word
    if not _ACTIVE_IN_QUOTES.search(word):
        return f'"{word}"'
    if os.name != "nt":
        return shlex.quote(word)
    # A Windows program takes backslashes before a quote as escapes.
    return '"' + re.sub(r'(\\+)(?="|$)', r"\1\1", word).replace('"', r"\"") + '"'
