"""This module wraps the terminal, and uses colour and pauses only if a person can see them."""

import io
import re
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from rich.console import Console
from rich.text import Text

from karty.text.console import console_safe, console_words, wrap_columns
from karty.text.dialogue import LONGEST_ANSWER

_MAX_WIDTH = 79
_RED_CARD = re.compile(r"\*?\b(?:10|[2-9JQKAWD])(?:[♥♦]|[HD]\b)")
_BLACK_CARD = re.compile(r"\*?\b(?:10|[2-9JQKAWD])(?:[♣♠]|[CS]\b)")


class _Console(Console):
    """This Rich console raises `BrokenPipeError` when its output is closed, instead of exiting."""

    def on_broken_pipe(self) -> None:
        """Raise `BrokenPipeError` when the reader of the output has gone away."""
        raise BrokenPipeError  # Rich would exit before karty has said where the game is saved.


class Terminal:
    """A `Terminal` prints a game's text and reads the person's answers.

    All text is treated as plain text, so a player's name can never act as markup.
    """

    def __init__(self, language: str | None = None, pace: float = 0) -> None:
        """Set up the terminal for text in `language`, with pauses of `pace` seconds.

        There are no pauses unless standard output is a terminal.
        """
        self.words = console_words(language)
        self.is_interactive = bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())
        self._console = _Console(highlight=False, markup=False, emoji=False, soft_wrap=True)
        self._pace = pace if sys.stdout.isatty() else 0
        if isinstance(sys.stdin, io.TextIOWrapper):
            with suppress(io.UnsupportedOperation):  # This is raised if input was already read.
                sys.stdin.reconfigure(errors="replace")
        if self.is_interactive:
            with suppress(ImportError):  # readline adds line editing; Windows has its own.
                import readline

                readline.set_auto_history(False)  # The next player must not see earlier input.

    @property
    def width(self) -> int:
        """Return the number of columns to which text is wrapped."""
        return max(min(self._console.width - 1, _MAX_WIDTH), 20)

    def styled(self, text: str, style: str = "") -> Text:
        """Return `text` in this Rich `style`, with the cards in it coloured."""
        styled = Text()
        styled.append(console_safe(text), style)
        styled.highlight_regex(_RED_CARD, "bold red")
        styled.highlight_regex(_BLACK_CARD, "bold")
        return styled

    def say(self, text: str = "", style: str = "") -> None:
        """Print text wrapped to the terminal's width, with cards coloured. Tabs make columns."""
        self.print(self.styled(wrap_columns(console_safe(text), self.width), style))

    def print(self, *parts: Text | str) -> None:
        """Print the parts as one line, without wrapping."""
        line = Text.assemble(
            *(console_safe(part) if isinstance(part, str) else part for part in parts)
        )
        line.rstrip()
        if self._console.is_terminal:
            self._console.print(line)
        else:
            print(line.plain)  # This is far quicker than Rich, which matters in a long replay.

    def rule(self, title: str = "") -> None:
        """Print a horizontal line across the terminal, with the title in it if there is one."""
        line = Text.assemble((console_safe(f"── {title} "), "bold")) if title else Text()
        line.append(console_safe("─" * (self.width - line.cell_len)), "dim")
        self.print(line)

    def columns(self, rows: Iterable[tuple[Text, str]]) -> None:
        """Print (name, text) pairs in two aligned columns, each text wrapped beside its name."""
        listed = list(rows)
        widest = max(name.cell_len for name, _ in listed)
        for name, text in listed:
            lines = wrap_columns(console_safe(text), max(self.width - widest - 4, 10)).split("\n")
            self.print("  ", name, " " * (widest - name.cell_len + 2), self.styled(lines[0]))
            for line in lines[1:]:
                self.print(" " * (widest + 4), self.styled(line))

    def ask(self, prompt: str) -> str:
        """Show the prompt and return the line typed, or raise `EOFError` if the input has ended."""
        if sys.stdin is None:
            raise EOFError
        try:
            return (input if sys.stdin.isatty() else _input_from_pipe)(console_safe(f"{prompt} "))
        except (EOFError, KeyboardInterrupt):
            print()
            raise

    def pause(self) -> None:
        """Wait for the time that `--pace` sets, so that the reader can follow the game."""
        if self._pace:
            sys.stdout.flush()
            time.sleep(self._pace)

    @contextmanager
    def without_pauses(self) -> Iterator[None]:
        """Turn off pauses inside the block, for repeating events that were already narrated."""
        pace, self._pace = self._pace, 0
        try:
            yield
        finally:
            self._pace = pace

    def clear(self) -> None:
        """Clear the screen and its scrollback, or print blank lines if the terminal cannot."""
        if self._console.is_dumb_terminal or self._console.legacy_windows:
            print("\n" * self._console.height)
        elif self._console.is_terminal:
            print("\x1b[H\x1b[2J\x1b[3J", end="", flush=True)


def _input_from_pipe(prompt: str) -> str:
    """Read a line like `input`, for piped input, and echo it.

    Of an overlong line, only enough is kept for the caller to refuse it as too long.
    """
    print(prompt, end="", flush=True)
    line = rest = sys.stdin.readline(LONGEST_ANSWER + 2)
    if not line:
        raise EOFError
    while rest and not rest.endswith("\n"):
        rest = sys.stdin.readline(io.DEFAULT_BUFFER_SIZE)
    line = line.rstrip("\r\n")
    print(console_safe(line[:_MAX_WIDTH]))
    return line
