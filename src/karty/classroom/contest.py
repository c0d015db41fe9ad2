"""The terms of a tournament: all that its results depend on, besides the entrants."""

import secrets
from dataclasses import dataclass
from hashlib import blake2b
from typing import Any

from karty.bots.faults import Limits
from karty.catalogue.definition import GameDefinition
from karty.classroom.scale import Scale
from karty.core.errors import InputError, whole_number
from karty.core.match import Match
from karty.core.options import HouseRules
from karty.core.streams import GameStreams

_MOST_GAMES_EACH = 1_000_000
_MOST_FAULTS = 10_000
_LEAST_MEGABYTES = 64
_SHORT_SEEDS = range(2**32)
"""Trying them all takes seconds, so nothing can keep such a seed secret."""


@dataclass(frozen=True)
class Contest:
    game: GameDefinition
    rules: HouseRules
    seed: int
    table_size: int
    games_each: int
    """The fewest games that each ranked entrant plays."""
    limits: Limits
    rivals: int = 0
    """So many of the last entrants are fixed rivals. If any are, the others meet only them."""
    scale: Scale | None = None
    is_of_old_format: bool = False
    """Whether it was begun in a folder of format 1 or 2, whose deals were never hashed."""

    def __post_init__(self) -> None:
        whole_number("The number of games", self.games_each, 1, _MOST_GAMES_EACH)
        whole_number("The table size", self.table_size, 2, self.game.seats[-1])
        self.game.check_table(self.rules, self.table_size)
        limits = self.limits
        whole_number("The memory limit, in MB,", limits.megabytes, _LEAST_MEGABYTES, 2**20)
        whole_number("The number of faults that disqualify", limits.faults, 1, _MOST_FAULTS)
        for what, seconds in (("a move", limits.move_seconds), ("loading", limits.load_seconds)):
            if not 0.001 <= seconds <= 3600:
                raise InputError(
                    f"The time for {what} must be from 0.001 to 3600 seconds, not {seconds:g}."
                )

    def terms(self) -> dict[str, Any]:
        """Each term under the name by which a user knows it."""
        limits = self.limits
        return {
            "the game": self.game.name,
            **{f"the rule {name}": value for name, value in self.rules.as_dict().items()},
            "--seed": self.seed,
            "--table-size": self.table_size,
            "-n": self.games_each,
            "--move-time": limits.move_seconds,
            "--load-time": limits.load_seconds,
            "--memory": limits.megabytes,
            "--max-faults": limits.faults,
            "the number of --against": self.rivals,
            "--grades": str(self.scale or "not given"),
        }

    def differences_from(self, earlier: "Contest") -> dict[str, tuple[Any, Any]]:
        """Each term that differs, with its earlier value and its present one."""
        now = self.terms()
        return {
            term: (value, now[term])
            for term, value in earlier.terms().items()
            if now.get(term, value) != value
        }

    def practice_deal(self) -> Match:
        """One that tells nothing of the seed."""
        return self.game.start(self.rules, self.table_size, GameStreams(0).dealing())

    @property
    def hashes_deals(self) -> bool:
        """Whether each deal has a seed of its own. If not, the deals are those of `simulate`."""
        return not self.is_of_old_format and self.seed not in _SHORT_SEEDS

    def streams(self, deal: int) -> GameStreams:
        """A whole shuffle can be run backwards to its streams' seed, but not past a hash."""
        if self.hashes_deals:
            return GameStreams(self._hashed(f"deal {deal}"))
        return GameStreams(self.seed, deal)

    def deal(self, number: int) -> Match:
        return self.game.start(self.rules, self.table_size, self.streams(number).dealing())

    def seat_seed(self, number: int, seat: int) -> int:
        """This seed is hashed, since the ordinary streams could be run backwards to the deal."""
        return self._hashed(f"{number} {seat}")

    def _hashed(self, purpose: str) -> int:
        return int.from_bytes(blake2b(f"{self.seed} {purpose}".encode(), digest_size=8).digest())


def secret_seed() -> int:
    """Return a seed that is too long to be found by trying."""
    return secrets.randbits(64)
