"""Makao's own functions, under the rules that the cards were made for."""

from karty.core.cards import Rank, Suit
from karty.makao.cards.card import Card
from karty.makao.cards.effect import Effect
from karty.makao.functions import Function


class Two(Card, usual_for=Rank.TWO):
    """The next player draws 2.

    >>> print(Two("2", "H").effect)
    draw 2
    """

    def usual_function(self) -> Function:
        return Function(draw=2)


class Three(Card, usual_for=Rank.THREE):
    """The next player draws 3."""

    def usual_function(self) -> Function:
        return Function(draw=3)


class Four(Card, usual_for=Rank.FOUR):
    """The next player waits a turn."""

    def usual_function(self) -> Function:
        return Function(wait=1)


class Five(Card, usual_for=Rank.FIVE):
    """Plain, but under `five_cancels` it wipes out a penalty or wait in its suit."""

    @property
    def effect(self) -> Effect:
        return Effect(cancels=self.rules.five_cancels)

    def answers_wait(self, top: Card) -> bool:
        return self.rules.five_cancels and self.suit is top.suit

    def answers_penalty(self, top: Card) -> bool:
        return self.answers_wait(top)


class Jack(Card, usual_for=Rank.JACK):
    """Demands a rank, or nothing.

    >>> print(Jack("J", "S").demanding(Rank.NINE).effect)
    rank 9
    """

    def usual_function(self) -> Function:
        return Function(ask_rank=True)


class Queen(Card, usual_for=Rank.QUEEN):
    """Goes on anything, and anything goes on it, unless queens are plain."""

    def usual_function(self) -> Function:
        is_wild = self.rules.queen == "wild"
        return Function(wild=is_wild, open=is_wild)


class King(Card, usual_for=Rank.KING):
    """K♥ makes the next player draw 5, and K♠ the previous one.

    The other two are plain, but under `plain_kings_cancel` they wipe out a king's penalty.

    >>> effect = King("K", "S").effect
    >>> effect.draw, effect.whos_next
    (5, -1)
    """

    def usual_function(self) -> Function:
        if self.suit is Suit.SPADES:
            return Function(draw=5, back=self.rules.spade_king != "forward")
        return Function(draw=5) if self.suit is Suit.HEARTS else Function()

    @property
    def effect(self) -> Effect:
        return super().effect if self.function else Effect(cancels=self.rules.plain_kings_cancel)

    def answers_penalty(self, top: Card) -> bool:
        cancels = self.rules.plain_kings_cancel and self.effect.cancels and top.rank is self.rank
        return cancels or super().answers_penalty(top)


class Ace(Card, usual_for=Rank.ACE):
    """Demands a suit."""

    def usual_function(self) -> Function:
        return Function(ask_suit=True)
