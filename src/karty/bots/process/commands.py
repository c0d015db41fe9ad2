"""This module reads and writes the commands that build and start a program, on any system."""

import os
import shlex
import sys
from pathlib import Path

from karty.core.errors import InputError, quoted


def split_command(text: str) -> tuple[str, ...]:
    """Split a command into words as a shell would, but without expanding anything in it."""
    try:
        words = shlex.split(text.replace("\\", "\\\\") if sys.platform == "win32" else text)
    except ValueError as error:
        raise InputError(f"Cannot read the command {quoted(text)}: {error}.") from None
    if not words or "\0" in text:
        raise InputError("Give the command that starts the program, as in run:./bot.")
    return tuple(words)


def shell_word(name: str) -> str:
    """Quote a file name for the shell. A student chose it, so it must never run as a command.

    cmd.exe expands `%NAME%` even between quotes. So each percent sign is followed by `%cd:~,%`, an
    empty part of a variable, which keeps it from pairing with the next one.
    """
    if sys.platform == "win32":
        return '"' + name.replace("%", "%%cd:~,%") + '"'
    return shlex.quote(name)


def program_file(path: Path) -> Path:
    """Return the file that a command means by this path: on Windows, `./bot` means `bot.exe`."""
    exe = Path(f"{path}.exe")
    return exe if sys.platform == "win32" and os.path.isfile(exe) else path  # noqa: PTH113
