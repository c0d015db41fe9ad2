"""Each rank that does something in Makao has a subclass of `Card` here.

A card reads the house rules that it was made for, since some of them change what it does.
"""

from karty.core.cards import Rank, Suit
from karty.makao.cards.card import Card
from karty.makao.cards.effect import Effect
from karty.makao.functions import Function


class Two(Card, usual_for=Rank.TWO):
    """A two makes the next player draw 2 cards.

    >>> print(Two("2", "H").effect)
    draw 2
    """

    def usual_function(self) -> Function:
        """Return a two's default function: the next player draws 2 cards."""
        return Function(draw=2)


class Three(Card, usual_for=Rank.THREE):
    """A three makes the next player draw 3 cards."""

    def usual_function(self) -> Function:
        """Return a three's default function: the next player draws 3 cards."""
        return Function(draw=3)


class Four(Card, usual_for=Rank.FOUR):
    """A four makes the next player wait a turn."""

    def usual_function(self) -> Function:
        """Return a four's default function: the next player waits one turn."""
        return Function(wait=1)


class Five(Card, usual_for=Rank.FIVE):
    """A five is an ordinary card, unless the house rule `five_cancels` is on.

    It then wipes out a pending penalty or wait, and may answer one if it has the top card's suit.
    """

    @property
    def effect(self) -> Effect:
        """Return an effect that cancels what is pending under `five_cancels`, or an empty one."""
        return Effect(cancels=self.rules.five_cancels)

    def answers_wait(self, top: Card) -> bool:
        """Return whether `five_cancels` is on and this five has the top card's suit."""
        return self.rules.five_cancels and self.suit is top.suit

    def answers_penalty(self, top: Card) -> bool:
        """Return whether this five may answer a penalty, which it may whenever it would a wait."""
        return self.answers_wait(top)


class Jack(Card, usual_for=Rank.JACK):
    """A jack lets its player demand a rank, or nothing.

    >>> print(Jack("J", "S").demanding(Rank.NINE).effect)
    rank 9
    """

    def usual_function(self) -> Function:
        """Return a jack's default function: its player demands a rank."""
        return Function(ask_rank=True)


class Queen(Card, usual_for=Rank.QUEEN):
    """A queen goes on any card and any card goes on it, unless the rules make queens plain."""

    def usual_function(self) -> Function:
        """Return a queen's default function: wild both ways, or none under `queen="plain"`."""
        is_wild = self.rules.queen == "wild"
        return Function(wild=is_wild, open=is_wild)


class King(Card, usual_for=Rank.KING):
    """The king of hearts and the king of spades each make a player draw 5 cards.

    The king of hearts hits the next player. The king of spades hits the previous player, but under
    `spade_king="forward"` it hits the next one.

    The other two kings are ordinary, but under `plain_kings_cancel` they wipe out a king's penalty.

    >>> effect = King("K", "S").effect
    >>> effect.draw, effect.whos_next
    (5, -1)
    """

    def usual_function(self) -> Function:
        """Return a king's default function: a penalty of 5 for K♥ and K♠, and none otherwise.

        The penalty of K♠ goes back to the previous player, except under `spade_king="forward"`.
        """
        if self.suit is Suit.SPADES:
            return Function(draw=5, back=self.rules.spade_king != "forward")
        return Function(draw=5) if self.suit is Suit.HEARTS else Function()

    @property
    def effect(self) -> Effect:
        """Return what this king does. K♣ and K♦ cancel a penalty under `plain_kings_cancel`."""
        return super().effect if self.function else Effect(cancels=self.rules.plain_kings_cancel)

    def answers_penalty(self, top: Card) -> bool:
        """Return whether this king may answer a penalty, by adding to it or by cancelling it."""
        cancels = self.rules.plain_kings_cancel and self.effect.cancels and top.rank is self.rank
        return cancels or super().answers_penalty(top)


class Ace(Card, usual_for=Rank.ACE):
    """An ace lets its player demand a suit."""

    def usual_function(self) -> Function:
        """Return an ace's default function: its player demands a suit."""
        return Function(ask_suit=True)
