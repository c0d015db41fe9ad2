"""This module asks a person for a move in any game, and handles `help`, `hint` and `quit`."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from karty.core.errors import IllegalMoveError, InputError, QuitError
from karty.core.match import Estimate, Hint
from karty.core.notation import tidy, without_accents
from karty.core.options import HouseRules
from karty.text.console import console_safe, console_words, wrap_columns
from karty.text.numbers import number
from karty.text.sections import Section
from karty.text.words import Words, refusal

AnswerT = TypeVar("AnswerT")

# Answers in both languages are always accepted. They are listed here without accents.
YES = frozenset({"y", "yes", "t", "tak"})
NO = frozenset({"n", "no", "nie"})
_HELP = frozenset({"help", "?", "rules", "pomoc", "zasady"})
_HINT = frozenset({"hint", "podpowiedz", "rada"})
_QUIT = frozenset({"quit", "q", "exit", "koniec", "wyjdz"})
LONGEST_ANSWER = 1000
_MOST_HINTS = 5
_PUNCTUATION = str.maketrans("!", " ", "\ufeff\"'“”„’")


class Screen(Protocol):
    """A `Screen` shows the game to a person and reads their answers."""

    @property
    def words(self) -> Words:
        """The language and symbols in which this screen shows text."""

    def show(self, view: Any) -> None:
        """Show the position in which the person is about to be asked."""

    def tell(self, text: str) -> None:
        """Show help, a hint, or why an answer was refused. A tab splits a line into columns."""

    def ask(self, prompt: str) -> str:
        """Show a prompt and return the typed line. Raise `EOFError` if the input has ended."""


class PlainScreen:
    """A `PlainScreen` talks to a person through `print` and `input`. Each game adds its `show`."""

    @property
    def words(self) -> Words:
        """Return the message formatter for the locale's language and this console's symbols."""
        return console_words()

    def tell(self, text: str) -> None:
        """Print the text, wrapped, with stand-ins for characters that the console cannot show."""
        print(wrap_columns(console_safe(text)))

    def ask(self, prompt: str) -> str:
        """Show the prompt with `input`, and return the line that the person types."""
        return input(console_safe(f"{prompt} "))


@dataclass(frozen=True)
class Dialogue:
    """A `Dialogue` prompts a person until they answer validly, and handles help, hint and quit."""

    screen: Screen
    help: Callable[[], str]
    hint: Callable[[], str] | None = None
    rules: HouseRules | None = None
    """The house rules, which decide the wording of refusals, such as "Mau" for "makao"."""

    @property
    def words(self) -> Words:
        """Return the screen's message formatter, adapted to the house rules if there are any."""
        return self.screen.words.under(self.rules) if self.rules else self.screen.words

    def ask(self, prompt: str, read: Callable[[str], AnswerT]) -> AnswerT:
        """Repeat the prompt until `read` accepts the answer, and return what `read` returns.

        `read` is called with the normalised answer, and refuses it by raising `IllegalMoveError`.
        `QuitError` is raised if the person quits or the input ends.
        """
        while True:
            try:
                typed = self.screen.ask(prompt)
            except EOFError:
                raise QuitError("The input ended before the game did.") from None
            answer = _normalised(typed[: LONGEST_ANSWER + 1])
            try:
                if len(typed) > LONGEST_ANSWER:
                    raise refusal("play.refusal.too_long", count=LONGEST_ANSWER)
                # A move is tried before a command, since `q` may be the queen that a jack demands.
                return read(answer)
            except IllegalMoveError as error:
                self.screen.tell(self._reply(answer, error))

    def _reply(self, answer: str, error: IllegalMoveError) -> str:
        """Return the reply to an answer that is not a move: help, a hint or why it was refused.

        Raise `QuitError` if the answer is a command to quit.
        """
        if answer in _QUIT:
            raise QuitError("The player quit the game.") from None
        if answer in _HELP:
            return self.help()
        if answer in _HINT:
            try:
                return self.hint() if self.hint else self.words.say("play.no_hint")
            except InputError as reason:  # For example, the search cannot play a custom card.
                return str(reason)
        return f"{self.words.render(error.refusal)}."


def _normalised(typed: str) -> str:
    """Return a typed answer in lower case, with single spaces between its words.

    Accents, quotes, commas, exclamation marks and a final full stop are removed.
    """
    return without_accents(tidy(typed.translate(_PUNCTUATION))).removesuffix(".")


def rules_text(sections: Iterable[Section]) -> str:
    """Format the rules' explanation as plain text, with paragraphs indented under each heading."""
    return "\n\n".join(
        "\n".join([section.heading, *(f"\t{each.text}" for each in section.paragraphs)])
        for section in sections
    )


def help_text(words: Words, rules: Iterable[Section], examples: Iterable[str]) -> str:
    """Return the reply to `help`: the rules in force, and then examples of what to type.

    The examples come last so that they stay on the screen.
    """
    typing = [f"  {line.strip()}" for line in examples]
    heading, commands = words.say("play.typing"), words.say("play.commands")
    return "\n".join([rules_text(rules), "", heading, *typing, commands])


def hint_text(words: Words, heading: str, hint: Hint) -> str:
    """Return the reply to `hint`: the best few moves with their figures, and why the first wins.

    `heading` is the code of the message that says what the figures mean.
    """
    lines = [
        f"  {words.move(estimate.move)}\t{ranking_figure(estimate, words)}"
        for estimate in hint.estimates[:_MOST_HINTS]
    ]
    best = words.move(hint.estimates[0].move)
    why = words.say("play.why", move=best, reason=words.render(hint.reason))
    return "\n".join([words.say(heading), *lines, why])


def ranking_figure(estimate: Estimate, words: Words) -> str:
    """Format the figure that ranks a move: its lead (`−0.12`) if it has one, or else its chance."""
    if estimate.lead is None:
        return chance_text(estimate)
    return number(estimate.lead, words, "+z.2f").replace("-", "−")


def chance_text(estimate: Estimate) -> str:
    """Format an estimate's chance with its 95% margin of error, as in `54% ±3`."""
    margin = round(196 * estimate.error)
    return f"{estimate.chance:.0%}" + (f" ±{margin}" if margin else "")


def sentences(parts: Iterable[str]) -> str:
    """Join these texts into one line, ending each with a full stop."""
    return " ".join(f"{part}." for part in parts)
