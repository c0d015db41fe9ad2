"""This module defines a tournament's terms, and derives its deals from the seed."""

import secrets
from dataclasses import dataclass
from hashlib import blake2b
from typing import Any

from karty.bots.faults import Limits
from karty.catalogue.definition import GameDefinition
from karty.classroom.scale import Scale
from karty.core.advice import option
from karty.core.errors import whole_number
from karty.core.match import Match
from karty.core.options import HouseRules
from karty.core.streams import GameStreams

_MOST_GAMES_EACH = 1_000_000
_SHORT_SEEDS = range(2**32)
"""The seeds that cannot be kept secret, because trying all of them takes only seconds."""


@dataclass(frozen=True)
class Contest:
    """A `Contest` holds a tournament's terms: all that results depend on, besides the entrants."""

    game: GameDefinition
    rules: HouseRules
    seed: int
    table_size: int
    games_each: int
    """The fewest games that each ranked entrant plays."""
    limits: Limits
    rivals: int = 0
    """The number of fixed rivals, who come last. If there are any, the others meet only them."""
    scale: Scale | None = None
    is_of_old_format: bool = False
    """Whether the tournament was begun in folder format 1 or 2, which never hashed its deals."""

    def __post_init__(self) -> None:
        """Raise `InputError` if the number of games, the table size or a limit is out of range."""
        whole_number("The number of games", self.games_each, 1, _MOST_GAMES_EACH)
        whole_number("The table size", self.table_size, 2, self.game.seats[-1])
        self.game.check_table(self.rules, self.table_size)
        self.limits.check()

    def terms(self) -> dict[str, Any]:
        """Return the value of each term, under the flag or name by which a user knows it."""
        limits = self.limits
        return {
            "the game": self.game.name,
            **{f"the rule {name}": value for name, value in self.rules.as_dict().items()},
            option("--seed"): self.seed,
            option("--table-size"): self.table_size,
            option("-n"): self.games_each,
            option("--move-time"): limits.move_seconds,
            option("--load-time"): limits.load_seconds,
            option("--memory"): limits.megabytes,
            option("--max-faults"): limits.faults,
            f"the number of {option('--against')}": self.rivals,
            option("--grades"): str(self.scale or "not given"),
        }

    def differences_from(self, earlier: "Contest") -> dict[str, tuple[Any, Any]]:
        """Return each term that differs from `earlier`, with its old value and its new one."""
        now = self.terms()
        return {
            term: (value, now[term])
            for term, value in earlier.terms().items()
            if now.get(term, value) != value
        }

    def practice_deal(self) -> Match:
        """Start a game from a fixed deal, which reveals nothing about the tournament's seed."""
        return self.game.start(self.rules, self.table_size, GameStreams(0).dealing())

    @property
    def hashes_deals(self) -> bool:
        """Return whether each deal has its own hashed seed. If not, deals are as in `simulate`."""
        return not self.is_of_old_format and self.seed not in _SHORT_SEEDS

    def streams(self, deal: int) -> GameStreams:
        """Return the random streams of the deal with this number.

        Whoever sees a whole shuffle can work out the seed of its streams. Where deals are hashed,
        that does not give away the tournament's seed.
        """
        if self.hashes_deals:
            return GameStreams(self._hashed(f"deal {deal}"))
        return GameStreams(self.seed, deal)

    def deal(self, number: int) -> Match:
        """Start a game with the deal that has this number."""
        return self.game.start(self.rules, self.table_size, self.streams(number).dealing())

    def seat_seed(self, number: int, seat: int) -> int:
        """Return the seed that the player in this seat is given for the deal with this number.

        It is hashed, because a player could work out the deal from the ordinary streams.
        """
        return self._hashed(f"{number} {seat}")

    def _hashed(self, purpose: str) -> int:
        """Return a 64-bit hash of the tournament's seed and this text."""
        return int.from_bytes(blake2b(f"{self.seed} {purpose}".encode(), digest_size=8).digest())


def secret_seed() -> int:
    """Return a random seed that is too long to be found by brute force."""
    return secrets.randbits(64)
