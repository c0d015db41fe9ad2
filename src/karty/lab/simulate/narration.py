"""This module prints a game's moves as they happen, in order with what the strategies print."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from karty.core.match import Agent, Match
from karty.core.options import HouseRules
from karty.text.plain import printable
from karty.text.words import Words


class Narrator:
    """A `Narrator` prints the events of one match to standard error."""

    def __init__(self, match: Match, rules: HouseRules, names: Sequence[str]) -> None:
        """Prepare to print the match's events in English. `names` are in seat order."""
        self._words = Words(symbols=False).under(rules)
        self._match, self._names = match, names
        self._events_printed = 0

    def announce(self, view: object) -> None:
        """Print any new events, and then the view of the seat on turn."""
        self.catch_up()
        _print_to_stderr(f"> {self._names[self._match.seat]}: {view}")

    def catch_up(self) -> None:
        """Print the events that have happened since the last call."""
        events = self._match.events(range(len(self._names)))
        for event in events[self._events_printed :]:
            _print_to_stderr(f"  {self._words.event(event, self._names)}")
        self._events_printed = len(events)


@dataclass(frozen=True)
class NarratedAgent:
    """A `NarratedAgent` wraps an agent, and has the narrator print its view before each move."""

    agent: Agent
    narrator: Narrator

    @property
    def strategy(self) -> object:
        """Return the wrapped agent's strategy."""
        return self.agent.strategy

    def start_game(self) -> None:
        """Notify the wrapped agent that a new game begins."""
        self.agent.start_game()

    def decide(self, view: Any) -> Sequence[str]:
        """Print the new events and this view, and then return the wrapped agent's move."""
        self.narrator.announce(view)
        return self.agent.decide(view)

    def hook(self, view: Any) -> str:
        """Return the name of the wrapped strategy's method that decides in this view."""
        return self.agent.hook(view)


def _print_to_stderr(line: str) -> None:
    print(printable(line), file=sys.stderr, flush=True)
