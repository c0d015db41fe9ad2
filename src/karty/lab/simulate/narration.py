"""One game told as it is played, so that its moves stand between what the strategies print."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from karty.core.match import Agent, Match
from karty.core.options import HouseRules
from karty.text.plain import printable
from karty.text.words import Words


class Narrator:
    def __init__(self, match: Match, rules: HouseRules, names: Sequence[str]) -> None:
        self._words = Words(symbols=False).under(rules)
        self._match, self._names = match, names
        self._told = 0

    def announce(self, view: object) -> None:
        """Tell what has happened, and what the seat on turn is now shown."""
        self.catch_up()
        _tell(f"> {self._names[self._match.seat]}: {view}")

    def catch_up(self) -> None:
        events = self._match.events(range(len(self._names)))
        for event in events[self._told :]:
            _tell(f"  {self._words.event(event, self._names)}")
        self._told = len(events)


@dataclass(frozen=True)
class NarratedAgent:
    """An agent whose every question is announced first."""

    agent: Agent
    narrator: Narrator

    @property
    def strategy(self) -> object:
        return self.agent.strategy

    def start_game(self) -> None:
        self.agent.start_game()

    def decide(self, view: Any) -> Sequence[str]:
        self.narrator.announce(view)
        return self.agent.decide(view)

    def hook(self, view: Any) -> str:
        return self.agent.hook(view)


def _tell(line: str) -> None:
    print(printable(line), file=sys.stderr, flush=True)
