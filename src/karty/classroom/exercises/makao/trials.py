"""This module defines the kinds of case of the Makao exercise, each a line of Python to run."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from karty.classroom.exercises.checks import Case, Contrast, Trait, one_of
from karty.classroom.exercises.frequencies import frequency_contrast, unlikely_outcomes
from karty.classroom.intake.choice import short_list
from karty.text.translation import say
from karty.text.words import Words

HAND = "player.hand"
"""The label of the one result in which the order of the cards is the student's own."""
_CARD_BY_NAME = re.compile(r"card\['(\w+)'\]")
_CARDS_BY_NAME = re.compile(r"\[card\[name\] for name in (\[.*?\])\]")


def trait(name: str, parameter: str = "", value: str | int = "") -> Trait:
    """Return the trait whose message has the key `makao_exercise.trait.<name>`."""
    return Trait(f"makao_exercise.trait.{name}", parameter, value)


def cards_in(blank: int) -> str:
    """Return the code for a new list of the cards whose names fill a trial's blank."""
    return f"[card[name] for name in {{{blank}}}]"


@dataclass(eq=False)
class CodeTrial(Case):
    """A `CodeTrial` is a line of Python with blanks, the values for them, and the right results.

    The line is statements and then results, as in `deck = Deck({0}); deck.cards_left`.
    """

    code: str
    values: Sequence[Any] = ()
    right: list[str] = field(default_factory=list)
    """The results that karty's own classes give, as text."""
    labels: Sequence[str] = ()
    """The name of each result, if there are several."""
    known_traits: Sequence[Trait] = ()

    @property
    def line(self) -> str:
        """Return the code with its blanks filled in."""
        return self.code.format(*map(repr, self.values))

    def printing(self) -> str:
        """Return the code, changed to print its results."""
        statements, separator, results = self.line.rpartition("; ")
        if self.labels:
            results = f"f'{', '.join(f'{{{label} = }}' for label in self.labels)}'"
        return f"{statements}{separator}print({results})" if results else ""

    def accepts(self, answer: list[str]) -> bool:
        """Return whether these results are the right ones."""
        return answer == self.right or (HAND in self.labels and not self._wrong_places(answer))

    def situation(self, answer: Any, words: Words) -> str:
        """Return the code in short, a statement on each line, and without results with labels."""
        text = _CARDS_BY_NAME.sub(lambda names: names[1].replace("'", ""), self.line)
        lines = _CARD_BY_NAME.sub(r"\1", text).split("; ")
        return "\n".join(lines[:-1] if self.labels else lines)

    def expected(self, words: Words) -> str:
        """Return the right results."""
        return self._text(self.right, range(len(self.right)))

    def contrast(self, answer: list[str], words: Words) -> Contrast:
        """Put the right results beside those that came, and leave out any that agree."""
        wrong = self._wrong_places(answer)
        return Contrast(self._text(self.right, wrong), self._text(answer, wrong))

    def traits(self) -> Iterable[Trait]:
        """Return the traits that the trial was given."""
        return self.known_traits

    def _wrong_places(self, answer: list[str]) -> list[int]:
        """Return the places of the results that are wrong or missing."""

        def compared(results: list[str], at: int) -> list[str]:
            text = "".join(results[at : at + 1])
            return sorted(re.split(r"\b", text)) if HAND in self.labels[at : at + 1] else [text]

        places = range(len(self.right))
        return [at for at in places if compared(answer, at) != compared(self.right, at)]

    def _text(self, results: list[str], places: Iterable[int]) -> str:
        """Return the results at these places, each after its label if it has one."""
        labels = [f"{label} == " for label in self.labels] or [""] * len(results)
        return ", ".join(labels[at] + results[at] for at in places if at < len(results))


class PackTrial(CodeTrial):
    """A `PackTrial` lists the cards of a new deck, which may lie in any order."""

    def accepts(self, answer: list[str]) -> bool:
        """Return whether these are the right cards."""
        return Counter(answer) == Counter(self.right)

    def situation(self, answer: Any, words: Words) -> str:
        """Return the call that makes the deck."""
        return "Deck.generate()"

    def expected(self, words: Words) -> str:
        """Return the number of cards that the deck should hold."""
        return words.say("common.cards", count=len(self.right))

    def contrast(self, answer: list[str], words: Words) -> Contrast:
        """Say which cards are missing, and which should not be there."""
        right, found = Counter(self.right), Counter(answer)
        differences = [
            say(words, f"makao_exercise.{code}", names=short_list(list(cards.elements())))
            for code, cards in (("without", right - found), ("with_surplus", found - right))
            if cards
        ]
        count = words.say("common.cards", count=len(answer))
        return Contrast(self.expected(words), "; ".join([count, *differences]))


@dataclass(eq=False)
class RandomTrial(CodeTrial):
    """A `RandomTrial` has a random choice made many times. Each result is one choice."""

    chances: Mapping[str, float | None] = field(default_factory=dict)
    """The choices that are allowed, each with its chance, or with None if any chance will do."""
    is_random: bool = field(default=True, kw_only=True)

    def accepts(self, answer: list[str]) -> bool:
        """Return whether each choice is allowed, and came up about as often as it should."""
        is_allowed = bool(answer) and set(answer) <= self.chances.keys()
        return is_allowed and not (self._counted and unlikely_outcomes(self._counted, answer))

    def printing(self) -> str:
        """Return the code, changed to print how often each choice is made."""
        statements, _, choices = self.line.rpartition("; *")
        return f"{statements}; import collections; print(collections.Counter(map(str, {choices})))"

    def situation(self, answer: Any, words: Words) -> str:
        """Return the code that makes one choice."""
        return re.sub(r"\*\[(.*) for _ in .*", r"\1", super().situation(answer, words))

    def expected(self, words: Words) -> str:
        """Return the choices that are allowed."""
        return one_of(list(self.chances), words)

    def contrast(self, answer: list[str], words: Words) -> Contrast:
        """Show a choice that is not allowed or, if there is none, one with a wrong frequency."""
        if forbidden := [each for each in answer or [""] if each not in self.chances]:
            return Contrast(self.expected(words), min(forbidden, key=len))
        return frequency_contrast(self._counted, answer, str, words)

    @property
    def _counted(self) -> dict[str, float]:
        """Return the choices that must come up with a certain chance."""
        return {choice: chance for choice, chance in self.chances.items() if chance}
