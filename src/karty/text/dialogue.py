"""Asking a person for a move, in any game: `help`, `hint` and `quit` work at every prompt."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from karty.core.errors import IllegalMoveError, InputError, QuitError
from karty.core.match import Estimate
from karty.core.notation import tidy, without_accents
from karty.core.options import HouseRules
from karty.text.console import console_words, laid_out, showable
from karty.text.sections import Section
from karty.text.words import Words, refusal

AnswerT = TypeVar("AnswerT")

# Both languages are always understood, and are written here without accents.
YES = frozenset({"y", "yes", "t", "tak"})
NO = frozenset({"n", "no", "nie"})
_HELP = frozenset({"help", "?", "rules", "pomoc", "zasady"})
_HINT = frozenset({"hint", "podpowiedz", "rada"})
_QUIT = frozenset({"quit", "q", "exit", "koniec", "wyjdz"})
LONGEST_ANSWER = 1000
_MOST_HINTS = 5
_PUNCTUATION = str.maketrans("!", " ", "\ufeff\"'“”„’")


class Screen(Protocol):
    """Where a person sees the game and answers."""

    @property
    def words(self) -> Words: ...

    def show(self, view: Any) -> None:
        """Show the position in which the person is about to be asked."""

    def tell(self, text: str) -> None:
        """Show help, a hint, or why an answer was refused. A tab parts a line into columns."""

    def ask(self, prompt: str) -> str:
        """One typed line; an `EOFError` if there are no more."""


class PlainScreen:
    """`print` and `input`. Each game adds its `show`."""

    @property
    def words(self) -> Words:
        return console_words()

    def tell(self, text: str) -> None:
        print(laid_out(showable(text)))

    def ask(self, prompt: str) -> str:
        return input(showable(f"{prompt} "))


@dataclass(frozen=True)
class Dialogue:
    screen: Screen
    help: Callable[[], str]
    hint: Callable[[], str] | None = None
    rules: HouseRules | None = None
    """The rules whose own words the refusals use."""

    @property
    def words(self) -> Words:
        return self.screen.words.under(self.rules) if self.rules else self.screen.words

    def ask(self, prompt: str, read: Callable[[str], AnswerT]) -> AnswerT:
        """Ask until `read` accepts the tidied answer. It refuses one by an `IllegalMoveError`."""
        while True:
            try:
                typed = self.screen.ask(prompt)
            except EOFError:
                raise QuitError("The input ended before the game did.") from None
            answer = _tidied(typed[: LONGEST_ANSWER + 1])
            try:
                if len(typed) > LONGEST_ANSWER:
                    raise refusal("play.refusal.too_long", count=LONGEST_ANSWER)
                return read(answer)  # First, since `q` may be the queen that a jack demands.
            except IllegalMoveError as error:
                self.screen.tell(self._reply(answer, error))

    def _reply(self, answer: str, error: IllegalMoveError) -> str:
        if answer in _QUIT:
            raise QuitError("The player quit the game.") from None
        if answer in _HELP:
            return self.help()
        if answer in _HINT:
            try:
                return self.hint() if self.hint else self.words.say("play.no_hint")
            except InputError as reason:  # Such as a custom card, which the search cannot play.
                return str(reason)
        return f"{self.words.render(error.refusal)}."


def _tidied(typed: str) -> str:
    return without_accents(tidy(typed.translate(_PUNCTUATION))).removesuffix(".")


def rules_text(sections: Iterable[Section]) -> str:
    """Explained rules as plain text, with each paragraph indented under its heading."""
    return "\n\n".join(
        "\n".join([section.heading, *(f"\t{each.text}" for each in section.paragraphs)])
        for section in sections
    )


def help_text(words: Words, rules: Iterable[Section], examples: Iterable[str]) -> str:
    """The rules in force, and then what to type, which so stays on the screen."""
    typing = [f"  {line.strip()}" for line in examples]
    heading, commands = words.say("play.typing"), words.say("play.commands")
    return "\n".join([rules_text(rules), "", heading, *typing, commands])


def hint_text(words: Words, area: str, estimates: Sequence[Estimate]) -> str:
    """The best few moves, each with the figure by which they were ranked."""
    lines = [
        f"  {words.move(estimate.move)}\t{deciding_figure(estimate, words)}"
        for estimate in estimates[:_MOST_HINTS]
    ]
    return "\n".join([words.say(f"{area}.hint.heading"), *lines])


def deciding_figure(estimate: Estimate, words: Words) -> str:
    """The lead, as in `−0.12`, where moves are ranked by that; otherwise the chance."""
    if estimate.lead is None:
        return chance_text(estimate)
    return f"{estimate.lead:+z.2f}".replace("-", "−").replace(".", words.say("common.decimal_mark"))


def chance_text(estimate: Estimate) -> str:
    """`54% ±3`: the chance, and how far off it may be at 95%."""
    margin = round(196 * estimate.error)
    return f"{estimate.chance:.0%}" + (f" ±{margin}" if margin else "")


def sentences(parts: Iterable[str]) -> str:
    return " ".join(f"{part}." for part in parts)
