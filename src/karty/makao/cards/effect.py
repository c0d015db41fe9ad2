"""An effect is what a card does to the next player."""

import copy
from dataclasses import dataclass

from karty.core.cards import Rank, Suit
from karty.core.errors import InputError, quoted
from karty.core.notation import parse_rank, parse_suit

Demand = Rank | Suit | None
"""What a player asks for with a jack or an ace. None is a demand of nothing."""


@dataclass(slots=True)
class Effect:
    """An `Effect` is what one card does, or all that is pending. `Effect()` does nothing.

    >>> pending = Effect(draw=2)
    >>> pending.combine(Effect(draw=3))
    >>> print(pending)
    draw 5
    """

    draw: int = 0
    """The number of cards that the next player must draw."""
    wait: int = 0
    """The number of turns that the next player must wait."""
    whos_next: int = 1
    """The way to the next player: +1 for the next seat, −1 for the previous one."""
    rank: Rank | None = None
    """The rank that is demanded."""
    suit: Suit | None = None
    """The suit that is demanded."""
    cancels: bool = False
    """Whether this effect wipes out the draws and waits that were pending."""
    skip: int = 0
    """The number of players who lose a turn, with no right to answer."""
    reverses: bool = False
    """Whether play goes the other way from now on."""
    lifts_demand: bool = False
    """Whether this effect ends an earlier demand, as a jack does whose player demands nothing."""

    def __post_init__(self) -> None:
        """Accept a rank or a suit that is given as text, as in `Effect(rank="7")`."""
        if self.rank is not None and type(self.rank) is not Rank:
            self.rank = parse_rank(str(self.rank))
        if self.suit is not None and type(self.suit) is not Suit:
            self.suit = parse_suit(self.suit)

    @classmethod
    def demanding(cls, demand: Demand) -> "Effect":
        """Return an effect in which only this demand is pending."""
        effect = cls()
        effect.demand(demand)
        return effect

    def demand(self, demand: Demand) -> None:
        """Demand a rank, a suit or nothing, in place of any earlier demand."""
        self.suit = demand if isinstance(demand, Suit) else None
        self.rank = None if demand is None or self.suit else Rank(demand)

    def combine(self, other: "Effect") -> None:
        """Add the effect of another card to this one, in place.

        Draws, waits and skips add up, unless the other card cancels them. Its direction replaces
        the old one, and so does its demand, if it makes or lifts one.
        """
        if not isinstance(other, Effect):
            raise InputError(f"combine takes an Effect, such as card.effect, not {quoted(other)}.")
        if other.cancels:
            self.draw = self.wait = 0
        self.draw += other.draw
        self.wait += other.wait
        self.skip += other.skip
        self.reverses ^= other.reverses
        self.whos_next = other.whos_next
        if other.rank or other.suit or other.lifts_demand:
            self.rank, self.suit = other.rank, other.suit

    def clear(self) -> None:
        """Make this effect empty, in place."""
        self.draw = self.wait = self.skip = 0
        self.whos_next = 1
        self.rank = self.suit = None
        self.cancels = self.reverses = self.lifts_demand = False

    def copy(self) -> "Effect":
        """Return an equal effect that can be changed without changing this one."""
        if type(self) is not Effect:
            return copy.copy(self)
        # Every decision copies an effect, and this is several times quicker than `copy.copy`.
        same = Effect(self.draw, self.wait, self.whos_next, self.rank, self.suit, self.cancels)
        same.skip, same.reverses, same.lifts_demand = self.skip, self.reverses, self.lifts_demand
        return same

    def __bool__(self) -> bool:
        """Return whether this effect does anything to the next player."""
        hits = self.draw or self.wait or self.skip or self.rank or self.suit
        return bool(hits or self.cancels or self.reverses or self.whos_next != 1)

    def __str__(self) -> str:
        """Return the draws, waits, skips and demand as text, such as "draw 5", or "nothing"."""
        parts = {name: getattr(self, name) for name in ("draw", "wait", "skip", "rank", "suit")}
        return ", ".join(f"{name} {value}" for name, value in parts.items() if value) or "nothing"
