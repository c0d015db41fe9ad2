"""This module runs a trial's line of Python on some classes: a student's, or karty's own."""

from collections.abc import Callable, Mapping, Sequence
from types import SimpleNamespace
from typing import Any

from karty.classroom.exercises.makao.script import Script, shown

INTERFACE = ("Effect", "Deck", "Strategy", "RandomStrategy", "Player", "deal", "play_game")
"""The names that a solution's module must have."""
ALL_CARDS = "deck = Deck.generate(); pack = deck.give(deck.cards_left)"
"""The usual code that puts all the cards into the list `pack`."""
CARDS_BY_NAME = "card = {each.rank + each.suit: each for each in pack}"
"""The code that lets a trial refer to a card as `card['7H']`."""
_LONGEST_TEXT = 1000


class Evaluator:
    """An `Evaluator` runs trials on one set of classes."""

    def __init__(self, names: Mapping[str, Any]) -> None:
        """Prepare to use the interface's classes and functions, as far as `names` has them."""
        self._names = {name: names[name] for name in INTERFACE if name in names}
        self._names["karty"] = SimpleNamespace(Script=Script)
        self._functions: dict[str, Callable[..., list[object]]] = {}

    def prepare(self, code: str) -> None:
        """Run code that defines names for later trials."""
        exec(code, self._names)

    def results(self, code: str, values: Sequence[object]) -> list[str]:
        """Run a trial's code with these values in its blanks, and return its results as text.

        The code is statements and then results, as in `deck = Deck({0}); deck.cards_left, 1`. It is
        compiled once, since one line may be run with thousands of values.
        """
        if code not in self._functions:
            blanks = [f"value_{number}" for number in range(len(values))]
            statements, _, results = code.format(*blanks).rpartition("; ")
            source = f"def trial({', '.join(blanks)}):\n    {statements}\n    return [{results}]"
            self.prepare(source)
            self._functions[code] = self._names["trial"]
        return [shown(each)[:_LONGEST_TEXT] for each in self._functions[code](*values)]
