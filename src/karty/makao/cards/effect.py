"""What cards do to the next player."""

from dataclasses import dataclass, field

from karty.core.cards import Rank, Suit
from karty.core.errors import InputError, quoted
from karty.core.notation import parse_rank, parse_suit


@dataclass(slots=True)
class Effect:
    """The effect of one card, or all that is pending on the table. `Effect()` is empty."""

    draw: int = 0
    wait: int = 0
    whos_next: int = 1
    """+1 for the next seat, −1 for the previous one."""
    rank: Rank | None = None
    suit: Suit | None = None
    cancels: bool = False
    """Whether combining this in wipes out the draws and waits that were pending."""
    _lifts_demand: bool = field(default=False, init=False, repr=False, compare=False)
    """A jack that demands nothing still replaces an earlier demand."""

    def __post_init__(self) -> None:
        if self.rank is not None:
            self.rank = parse_rank(str(self.rank))
        if self.suit is not None:
            self.suit = parse_suit(self.suit)

    @classmethod
    def demanding(cls, demand: Rank | Suit | None) -> "Effect":
        effect = cls(suit=demand) if isinstance(demand, Suit) else cls(rank=demand)
        effect._lifts_demand = demand is None
        return effect

    def combine(self, other: "Effect") -> None:
        """Add `other` in: draws and waits add up; its direction, and any demand, replace ours."""
        if not isinstance(other, Effect):
            raise InputError(f"combine takes an Effect, such as card.effect, not {quoted(other)}.")
        if other.cancels:
            self.draw = self.wait = 0
        self.draw += other.draw
        self.wait += other.wait
        self.whos_next = other.whos_next
        if other.rank or other.suit or other._lifts_demand:
            self.rank, self.suit = other.rank, other.suit

    def clear(self) -> None:
        self.draw = self.wait = 0
        self.whos_next = 1
        self.rank = self.suit = None
        self.cancels = self._lifts_demand = False

    def copy(self) -> "Effect":
        twin = object.__new__(Effect)  # Every view has one, and these need no checking.
        twin.draw, twin.wait, twin.whos_next = self.draw, self.wait, self.whos_next
        twin.rank, twin.suit, twin.cancels = self.rank, self.suit, self.cancels
        twin._lifts_demand = self._lifts_demand
        return twin

    def __bool__(self) -> bool:
        return bool(
            self.draw or self.wait or self.rank or self.suit or self.cancels or self.whos_next != 1
        )

    def __str__(self) -> str:
        parts = {"draw": self.draw, "wait": self.wait, "rank": self.rank, "suit": self.suit}
        return ", ".join(f"{name} {value}" for name, value in parts.items() if value) or "nothing"
