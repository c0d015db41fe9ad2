"""A card knows what it does, and what it may be played on. Both engines ask it for both."""

from functools import cached_property
from typing import Self

from karty.core.cards import RANKS, SUITS, Rank, Suit
from karty.core.notation import parse_card, parse_rank, parse_suit
from karty.makao.cards.base import USUAL_CLASSES, CardBase
from karty.makao.cards.effect import Demand, Effect
from karty.makao.cards.guards import check_top_and_effect
from karty.makao.functions import Function
from karty.makao.rules import Rules, rules_or_default


class Card(CardBase, usual_for="any"):
    """A `Card` is one card of Makao. It has a rank and a suit, and cannot be changed.

    `Card(...)` gives an object of the subclass that is `usual_for` its rank. A new kind of card
    overrides `effect`, and `can_follow` or the methods that it calls.

    >>> two, top = Card("2", "H"), Card.parse("7H")
    >>> type(two).__name__, two.effect.draw
    ('Two', 2)
    >>> two.can_follow(top), two.can_follow(top, Effect(suit="S"))
    (True, False)
    """

    rules: Rules
    """The house rules that this card was made for."""
    is_joker = False
    has_demanded = False
    """Whether a player has made a demand with this card."""
    demand: Demand = None
    """The demand that the player made."""

    def __init__(self, rank: str, suit: str, rules: Rules | None = None) -> None:
        """Make the card of this rank and suit, such as "2" and "H", for these or default rules."""
        super().__init__(parse_rank(rank), parse_suit(suit))
        self._set(rules=rules_or_default(rules))  # Plain assignment is refused on a card.

    @staticmethod
    def parse(text: str, rules: Rules | None = None) -> "Card":
        """Return the card that the text names, such as "7H", "dama pik", or "*" for a joker."""
        name, joker = parse_card(text), USUAL_CLASSES["joker"]
        card: Card = Card(*name.face, rules) if name.face else joker(rules)
        return joker.as_card(card) if name.face and name.is_joker else card

    # What the card does.

    @cached_property
    def function(self) -> Function:
        """Return what this card does: what the house rules say, or else its default in Makao."""
        given = self.rules.given_function(self.rank, self.suit)
        return self.usual_function() if given is None else given

    def usual_function(self) -> Function:
        """Return what this kind of card does in Makao. An ordinary card does nothing."""
        return Function()

    @property
    def effect(self) -> Effect:
        """Return what playing this card does to the next player, as a new object each time."""
        function = self.function
        effect = Effect(function.draw, function.wait, -1 if function.back else 1)
        effect.cancels, effect.reverses = function.cancel, function.reverse
        effect.skip = 1 if function.skip else 0
        if self.has_demanded:
            effect.demand(self.demand)
            effect.lifts_demand = self.demand is None
        # A strategy that writes a demand on a jack's effect gets an error, since it would be lost.
        return self._guarded(effect) if self.demands else effect

    @cached_property
    def is_battle(self) -> bool:
        """Return whether this card makes a player draw."""
        return self.effect.draw > 0

    # What the card may demand.

    @cached_property
    def demands(self) -> tuple[Demand, ...]:
        """Return all that a player may demand who ends a turn with this card."""
        if self.function.ask_rank:
            return self.rules.demandable_ranks
        return SUITS if self.function.ask_suit else ()

    @cached_property
    def asks_rank(self) -> bool:
        """Return whether this card demands a rank, as a jack does."""
        return bool(self.demands) and not self.asks_suit

    @cached_property
    def asks_suit(self) -> bool:
        """Return whether this card demands a suit, as an ace does."""
        return any(demand in SUITS for demand in self.demands)

    def demanding(self, demand: Demand) -> Self:
        """Return an equal card that carries this demand in its `effect`."""
        return self._copy_with(demand=demand, has_demanded=True)

    # What the card may be played on.

    def can_follow(self, top: "Card", effect: Effect | None = None) -> bool:
        """Return whether this card may open a turn on the `top` card, with `effect` pending."""
        try:
            if effect is not None:
                if effect.wait:
                    return self.answers_wait(top)
                if effect.draw:
                    return self.answers_penalty(top)
                if effect.rank:
                    return self.meets_rank(effect.rank)
                if effect.suit:
                    return self.meets_suit(effect.suit)
            matches = self.suit is top.suit or self.rank is top.rank
            return matches or self.goes_on_anything or top.takes_anything
        except AttributeError:
            check_top_and_effect(top, effect)
            raise

    def answers_wait(self, top: "Card") -> bool:
        """Return whether this card may be played while a wait is pending."""
        return self.function.wait > 0

    def answers_penalty(self, top: "Card") -> bool:
        """Return whether this card may be played while cards to draw are pending."""
        if self.function.cancel:
            return True
        if not self.is_battle:
            return False
        if self.rank is top.rank:
            return True
        match self.rules.answer:  # House rules differ on a battle card of another rank.
            case "rank-or-suit":
                return self.suit is top.suit
            case "by-kind":
                return self.suit is top.suit and Rank.KING not in (self.rank, top.rank)
        return self.rules.answer == "any"

    def meets_rank(self, rank: Rank) -> bool:
        """Return whether this card may be played while this rank is demanded."""
        return self.rank == rank or self.function.ask_rank

    def meets_suit(self, suit: Suit) -> bool:
        """Return whether this card may be played while this suit is demanded."""
        return self.suit == suit or self.function.ask_suit

    @cached_property
    def goes_on_anything(self) -> bool:
        """Return whether this card fits on any card, while nothing is pending."""
        return self.function.wild

    @cached_property
    def takes_anything(self) -> bool:
        """Return whether any card fits on this one, while nothing is pending."""
        return self.function.open

    @cached_property
    def is_wild(self) -> bool:
        """Return whether this card goes on anything and anything goes on it, as with a queen."""
        return self.goes_on_anything and self.takes_anything

    def can_join(self, previous: "Card", effect: Effect | None = None) -> bool:
        """Return whether this card may be played after `previous` within one turn.

        Cards of one rank always may. Under the house rule `stairs`, so may a run such as 7H 8H 9H.
        """
        if self.rank is previous.rank:
            return True
        if not self.rules.stairs or self.suit is not previous.suit:
            return False
        if (effect and effect.rank) or previous.effect.rank:  # A demanded rank forbids stairs.
            return False
        ordinary = self.rules.ordinary_ranks
        if self.rank not in ordinary or previous.rank not in ordinary:
            return False
        return abs(RANKS.index(self.rank) - RANKS.index(previous.rank)) == 1

    @property
    def held(self) -> "Card":
        """Return this card as it is in a hand, where a joker no longer stands for another card."""
        return self
