"""When a strategy fails, its error says how to play that game again. This module words that."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from karty.bots.specs import GivenPlayer, PlayerSpec
from karty.catalogue.definition import GameDefinition
from karty.core.advice import names_flags
from karty.core.options import HouseRules, changes_from, value_text
from karty.text.shell import command


@dataclass(frozen=True)
class RepeatAdvice:
    """A `RepeatAdvice` words the call or the command that plays one game of a run again."""

    table: str = ""
    """The start of that call or command, or nothing if the user has just typed it."""
    has_flags: bool = field(default_factory=names_flags)
    """Whether the reader is at the command line. A worker process could not tell."""

    @classmethod
    def for_table(
        cls, game: GameDefinition, rules: HouseRules, players: Sequence[PlayerSpec], shuffled: bool
    ) -> "RepeatAdvice":
        """Return the advice for a table of an experiment, which `simulate` can repeat."""
        changed = {
            name: value
            for name, value in changes_from(rules, game.rules).items()
            if not game.why_overridden(rules, name)  # It would be refused, and changes nothing.
        }
        if names_flags():
            words = ["karty", "simulate", game.name, *[player.text for player in players]]
            for name, value in changed.items():
                words += "--rule", f"{name}={value_text(value)}"
            return cls(command(*words, *(() if shuffled else ("--seating", "fixed"))) + " ")
        named = [
            each.text if isinstance(each, GivenPlayer) else repr(each.text) for each in players
        ]
        keywords = f"rules={changed}, " * bool(changed) + "seating='fixed', " * (not shuffled)
        return cls(f"karty.simulate({game.name!r}, [{', '.join(named)}], {keywords}")

    def for_game(self, seed: int, number: int) -> str:
        """Return what to type to play only the game with this number."""
        if self.has_flags:
            return f"{self.table}--seed {seed} --only {number}"
        return f"{self.table}seed={seed}, only={number}{')' * bool(self.table)}"
