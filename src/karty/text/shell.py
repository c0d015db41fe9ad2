"""This module formats commands for the user to paste into a shell."""

import os
import re
import shlex

from karty.text.plain import one_line

_BARE = re.compile(r"[\w./:=+-]+")
# This matches what sh, PowerShell or cmd.exe treats as special even between double quotes.
_ACTIVE_IN_QUOTES = re.compile(r'["$`!%“”„]|\\\\|\\$')


def command(*words: object) -> str:
    """Return a command line that cmd.exe, PowerShell and sh all read as these words.

    The shells share no way to quote `$`, `%` and a few other characters, so a word that holds one
    is quoted for this system's shell only.

    >>> print(command("karty", "replay", "my games.jsonl"))
    karty replay "my games.jsonl"
    """
    return one_line(" ".join(_quoted(str(word)) for word in words))


def _quoted(word: str) -> str:
    """Quote one word of a command if it needs it, in a way that suits every shell if possible."""
    if _BARE.fullmatch(word):
        return word
    if not _ACTIVE_IN_QUOTES.search(word):
        return f'"{word}"'
    if os.name != "nt":
        return shlex.quote(word)
    # A Windows program takes backslashes before a quote as escapes.
    return '"' + re.sub(r'(\\+)(?="|$)', r"\1\1", word).replace('"', r"\"") + '"'
