"""The terminal: colour, prompts and pauses, each only where there is a person to see it."""

import io
import re
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from rich.console import Console
from rich.text import Text

from karty.text.console import console_words, laid_out, showable
from karty.text.dialogue import LONGEST_ANSWER

_WIDEST = 79
_RED_CARD = re.compile(r"\*?\b(?:10|[2-9JQKAWD])(?:[♥♦]|[HD]\b)")
_BLACK_CARD = re.compile(r"\*?\b(?:10|[2-9JQKAWD])(?:[♣♠]|[CS]\b)")


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # Rich would exit, before the game is accounted for.


class Terminal:
    """All text goes through here as plain text, so a name can never act as markup."""

    def __init__(self, language: str | None = None, pace: float = 0) -> None:
        self.words = console_words(language)
        self.is_interactive = bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())
        self._console = _Console(highlight=False, markup=False, emoji=False, soft_wrap=True)
        self._pace = pace if sys.stdout.isatty() else 0
        if isinstance(sys.stdin, io.TextIOWrapper):
            with suppress(io.UnsupportedOperation):  # Something has been read already.
                sys.stdin.reconfigure(errors="replace")
        if self.is_interactive:
            with suppress(ImportError):  # Line editing; Windows has its own.
                import readline

                readline.set_auto_history(False)  # The next player must not page through it.

    @property
    def width(self) -> int:
        return max(min(self._console.width - 1, _WIDEST), 20)

    def styled(self, text: str, style: str = "") -> Text:
        """`text` with the cards in it coloured."""
        styled = Text()
        styled.append(showable(text), style)
        styled.highlight_regex(_RED_CARD, "bold red")
        styled.highlight_regex(_BLACK_CARD, "bold")
        return styled

    def say(self, text: str = "", style: str = "") -> None:
        """Print wrapped text; tabs make columns."""
        self.print(self.styled(laid_out(showable(text), self.width), style))

    def print(self, *parts: Text | str) -> None:
        """Print one line as it is."""
        line = Text.assemble(*(showable(part) if isinstance(part, str) else part for part in parts))
        line.rstrip()
        if self._console.is_terminal:
            self._console.print(line)
        else:
            print(line.plain)  # Far quicker, which tells over a long replay.

    def rule(self, title: str = "") -> None:
        line = Text.assemble((showable(f"── {title} "), "bold")) if title else Text()
        line.append(showable("─" * (self.width - line.cell_len)), "dim")
        self.print(line)

    def columns(self, rows: Iterable[tuple[Text, str]]) -> None:
        """Names, each with its text beside it."""
        listed = list(rows)
        widest = max(name.cell_len for name, _ in listed)
        for name, text in listed:
            lines = laid_out(showable(text), max(self.width - widest - 4, 10)).split("\n")
            self.print("  ", name, " " * (widest - name.cell_len + 2), self.styled(lines[0]))
            for line in lines[1:]:
                self.print(" " * (widest + 4), self.styled(line))

    def ask(self, prompt: str) -> str:
        """One typed line; an `EOFError` if there are no more."""
        if sys.stdin is None:
            raise EOFError
        try:
            return (input if sys.stdin.isatty() else _from_pipe)(showable(f"{prompt} "))
        except (EOFError, KeyboardInterrupt):
            print()
            raise

    def pause(self) -> None:
        """Give the reader time to follow."""
        if self._pace:
            sys.stdout.flush()
            time.sleep(self._pace)

    @contextmanager
    def at_once(self) -> Iterator[None]:
        """No pauses, for what has been told before."""
        pace, self._pace = self._pace, 0
        try:
            yield
        finally:
            self._pace = pace

    def clear(self) -> None:
        """Wipe the screen, and what could be scrolled back to."""
        if self._console.is_dumb_terminal or self._console.legacy_windows:
            print("\n" * self._console.height)
        elif self._console.is_terminal:
            print("\x1b[H\x1b[2J\x1b[3J", end="", flush=True)


def _from_pipe(prompt: str) -> str:
    """Like `input`, but it echoes the line, and keeps of a long one only enough to refuse it."""
    print(prompt, end="", flush=True)
    line = rest = sys.stdin.readline(LONGEST_ANSWER + 2)
    if not line:
        raise EOFError
    while rest and not rest.endswith("\n"):
        rest = sys.stdin.readline(io.DEFAULT_BUFFER_SIZE)
    line = line.rstrip("\r\n")
    print(showable(line[:_WIDEST]))
    return line
