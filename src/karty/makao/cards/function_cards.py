"""The cards that have a function, under the rules they were made for."""

from functools import cached_property

from karty.core.cards import SUITS, Rank, Suit
from karty.makao.cards.card import Card, Demand
from karty.makao.cards.effect import Effect


class Two(Card):
    """The next player draws 2."""

    @property
    def effect(self) -> Effect:
        return Effect(draw=2)


class Three(Card):
    """The next player draws 3."""

    @property
    def effect(self) -> Effect:
        return Effect(draw=3)


class Four(Card):
    """The next player waits a turn."""

    @property
    def effect(self) -> Effect:
        return Effect(wait=1)

    def answers_wait(self, top: Card) -> bool:
        return True


class Five(Card):
    """Plain, but under `five_cancels` it wipes out a penalty or wait in its suit."""

    @property
    def effect(self) -> Effect:
        return Effect(cancels=self.rules.five_cancels)

    def answers_wait(self, top: Card) -> bool:
        return self.rules.five_cancels and self.suit is top.suit

    def answers_penalty(self, top: Card) -> bool:
        return self.answers_wait(top)


class Jack(Card):
    """Demands a rank, or nothing."""

    @cached_property
    def demands(self) -> tuple[Demand, ...]:  # type: ignore[override]
        return self.rules.demandable_ranks

    @property
    def effect(self) -> Effect:
        return Effect.demanding(Rank(self.demand) if self.demand else None)

    def meets_rank(self, rank: Rank) -> bool:
        return True


class Queen(Card):
    """Goes on anything, and anything goes on it, unless queens are plain."""

    @cached_property
    def is_wild(self) -> bool:  # type: ignore[override]
        return self.rules.queen == "wild"


class King(Card):
    """K♥ makes the next player draw 5, and K♠ the previous one. The other two are plain."""

    @property
    def effect(self) -> Effect:
        if self.suit == "H":
            return Effect(draw=5)
        if self.suit == "S":
            return Effect(draw=5, whos_next=1 if self.rules.spade_king == "forward" else -1)
        return Effect(cancels=self.rules.plain_kings_cancel)

    def answers_penalty(self, top: Card) -> bool:
        cancels = self.rules.plain_kings_cancel and self.effect.cancels and top.rank is self.rank
        return cancels or super().answers_penalty(top)


class Ace(Card):
    """Demands a suit."""

    demands = SUITS

    @property
    def effect(self) -> Effect:
        return Effect(suit=Suit(self.demand) if self.demand else None)

    def meets_suit(self, suit: Suit) -> bool:
        return True


CLASS_OF_RANK: dict[str, type[Card]] = {
    Rank.TWO: Two,
    Rank.THREE: Three,
    Rank.FOUR: Four,
    Rank.FIVE: Five,
    Rank.JACK: Jack,
    Rank.QUEEN: Queen,
    Rank.KING: King,
    Rank.ACE: Ace,
}
