"""What cards do to the next player."""

import copy
from dataclasses import dataclass, field, fields
from typing import Any, SupportsIndex

from karty.core.cards import Rank, Suit
from karty.core.errors import InputError, quoted
from karty.core.notation import parse_rank, parse_suit

LOST_DEMAND = (
    "A card cannot be changed, so a demand written on card.effect would be lost. "
    "Return it from your strategy's ask_rank(self, cards) or ask_suit(self, cards)."
)


@dataclass(slots=True)
class Effect:
    """The effect of one card, or all that is pending on the table. `Effect()` is empty.

    >>> pending = Effect(draw=2)
    >>> pending.combine(Effect(draw=3))
    >>> print(pending)
    draw 5
    """

    draw: int = 0
    wait: int = 0
    whos_next: int = 1
    """+1 for the next seat, −1 for the previous one."""
    rank: Rank | None = None
    suit: Suit | None = None
    cancels: bool = False
    """Whether combining this in wipes out the draws and waits that were pending."""
    skip: int = 0
    """How many players lose a turn, with no right to answer."""
    reverses: bool = False
    """Whether play goes the other way from now on."""
    _lifts_demand: bool = field(default=False, init=False, repr=False, compare=False)
    """A demand of nothing still replaces an earlier demand."""

    def __post_init__(self) -> None:
        if self.rank is not None and type(self.rank) is not Rank:
            self.rank = parse_rank(str(self.rank))
        if self.suit is not None and type(self.suit) is not Suit:
            self.suit = parse_suit(self.suit)

    @classmethod
    def demanding(cls, demand: Rank | Suit | None) -> "Effect":
        effect = cls()
        effect.demand(demand)
        return effect

    def demand(self, demand: Rank | Suit | None) -> None:
        """Demand a rank, a suit or nothing, in place of any earlier demand."""
        self.suit = demand if isinstance(demand, Suit) else None
        self.rank = None if demand is None or self.suit else Rank(demand)
        self._lifts_demand = demand is None

    def combine(self, other: "Effect") -> None:
        """Add `other` in: draws, waits and skips add up; its direction and demand replace ours."""
        if not isinstance(other, Effect):
            raise InputError(f"combine takes an Effect, such as card.effect, not {quoted(other)}.")
        if other.cancels:
            self.draw = self.wait = 0
        self.draw += other.draw
        self.wait += other.wait
        self.skip += other.skip
        self.reverses ^= other.reverses
        self.whos_next = other.whos_next
        if other.rank or other.suit or other._lifts_demand:
            self.rank, self.suit = other.rank, other.suit

    def clear(self) -> None:
        self.draw = self.wait = self.skip = 0
        self.whos_next = 1
        self.rank = self.suit = None
        self.cancels = self.reverses = self._lifts_demand = False

    def copy(self) -> "Effect":
        if type(self) is not Effect:
            return copy.copy(self)
        twin = Effect(self.draw, self.wait, self.whos_next, self.rank, self.suit, self.cancels)
        twin.skip, twin.reverses, twin._lifts_demand = self.skip, self.reverses, self._lifts_demand
        return twin

    def __bool__(self) -> bool:
        hits = self.draw or self.wait or self.skip or self.rank or self.suit
        return bool(hits or self.cancels or self.reverses or self.whos_next != 1)

    def __str__(self) -> str:
        parts = {name: getattr(self, name) for name in ("draw", "wait", "skip", "rank", "suit")}
        return ", ".join(f"{name} {value}" for name, value in parts.items() if value) or "nothing"


class AskingEffect(Effect):
    """The effect of a card that asks. A demand written on it would be lost, so that is refused.

    A copy is an ordinary `Effect`, and `combine` turns it into one.
    """

    __slots__ = ()

    def __new__(cls, *arguments: Any, **keywords: Any) -> Any:
        return Effect(*arguments, **keywords)  # As for `dataclasses.replace`.

    @staticmethod
    def of(effect: Effect) -> Effect:
        effect.__class__ = AskingEffect
        return effect

    def __setattr__(self, name: str, value: object) -> None:
        if name in ("rank", "suit") and value is not None:
            raise InputError(f"{LOST_DEMAND} To try a demand out, use card.effect.copy().")
        super().__setattr__(name, value)

    def combine(self, other: Effect) -> None:
        self.__class__ = Effect  # type: ignore[assignment]
        self.combine(other)

    def copy(self) -> Effect:
        twin = Effect()
        for each in fields(self):
            setattr(twin, each.name, getattr(self, each.name))
        return twin

    def __eq__(self, other: object) -> bool:
        return self.copy() == other

    def __reduce_ex__(self, protocol: SupportsIndex) -> Any:
        return Effect.copy, (self.copy(),)

    def __repr__(self) -> str:
        return repr(self.copy())
