"""The card, and with it the table of what fits. Both engines take their rules from here."""

import copy
import inspect
from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import Any, NoReturn, Self, cast

from karty.core.cards import FACES, RANKS, SUITS, PlayingCard, Rank, Suit
from karty.core.errors import InputError, quoted
from karty.core.notation import parse_card, parse_rank, parse_suit
from karty.makao.cards.effect import LOST_DEMAND, AskingEffect, Effect
from karty.makao.functions import Function
from karty.makao.rules import Rules, rules_or_default

Demand = Rank | Suit | None

JOKER = len(FACES)
"""The code of an unnamed joker. A named one has `NAMED_JOKERS` plus the code of its name."""
NAMED_JOKERS = JOKER + 1

_USUAL_CLASSES: dict[str, Any] = {}
"""Makao's own classes by rank, and the joker's by `*`. Each enters itself as it is defined."""


class Card(PlayingCard):
    """A card that does what its `function` says. `Card(...)` picks the subclass for its rank.

    A new kind of card overrides `effect`, and `can_follow` or its parts.

    >>> two, top = Card("2", "H"), Card.parse("7H")
    >>> type(two).__name__, two.effect.draw
    ('Two', 2)
    >>> two.can_follow(top), two.can_follow(top, Effect(suit="S"))
    (True, False)
    """

    __slots__ = ("goes_on_anything", "takes_anything")

    rules: Rules
    goes_on_anything: bool
    takes_anything: bool
    is_joker = False
    demand: Demand = None
    """What was demanded with it, if it `has_demanded`."""
    has_demanded = False

    def __new__(cls, *arguments: Any, **keywords: Any) -> Self:
        is_unspecific = cls is Card and (arguments or keywords)
        kind = _class_for(*arguments, **keywords) if is_unspecific else cls
        return cast(Self, super().__new__(kind))

    def __init__(self, rank: str, suit: str, rules: Rules | None = None) -> None:
        super().__init__(parse_rank(rank), parse_suit(suit))
        self._fix(rules=rules_or_default(rules))
        self._note_wildness()

    def __setattr__(self, name: str, value: object) -> NoReturn:
        if name in ("effect", "demand"):
            raise AttributeError(LOST_DEMAND)
        super().__setattr__(name, value)

    def __setstate__(self, state: tuple[dict[str, object] | None, dict[str, object]]) -> None:
        super().__setstate__(state)
        if "goes_on_anything" not in state[1]:  # A pickle of karty 0.1.0.
            self._note_wildness()

    def _note_wildness(self) -> None:
        wild, is_open = self._function.wild, self._function.open
        self._fix(goes_on_anything=self.is_wild or (wild and not is_open))
        self._fix(takes_anything=self.is_wild or (is_open and not wild))

    def __init_subclass__(cls, usual_for: str | None = None, **options: Any) -> None:
        super().__init_subclass__(**options)
        if usual_for is not None:
            _USUAL_CLASSES[usual_for] = cls
        if _takes_no_effect(cls.can_follow):
            cls.can_follow = _minding_the_effect(cls.can_follow)  # type: ignore[method-assign]

    @staticmethod
    def parse(text: str, rules: Rules | None = None) -> "Card":
        """The card that `text` names, of the right subclass for these rules."""
        name, joker = parse_card(text), _USUAL_CLASSES["*"]
        if name.face is None:
            return cast(Card, joker(rules))
        card = Card(*name.face, rules)
        return cast(Card, joker.as_card(card)) if name.is_joker else card

    @property
    def function(self) -> Function:
        """What the rules' `functions` give this card, or else what its class does."""
        return self._function

    @cached_property
    def _function(self) -> Function:
        """Apart from `function`, a name that a user's class may have taken for something else."""
        given = self.rules.given_function(self.rank, self.suit)
        return self.usual_function() if given is None else given

    def usual_function(self) -> Function:
        return Function()

    @property
    def effect(self) -> Effect:
        """What playing this card does; a new object each time, so the card cannot be changed."""
        function = self._function
        effect = Effect(function.draw, function.wait, -1 if function.back else 1)
        if self.has_demanded or function.ask_rank:
            effect.demand(self.demand)
        effect.cancels, effect.reverses = function.cancel, function.reverse
        effect.skip = 1 if function.skip else 0
        is_final = self.demands and type(self).effect is Card.effect  # A subclass may add to it.
        return AskingEffect.of(effect) if is_final else effect

    @cached_property
    def demands(self) -> tuple[Demand, ...]:
        """What its player may demand if it is the last card of a turn."""
        if self._function.ask_rank:
            return self.rules.demandable_ranks
        return SUITS if self._function.ask_suit else ()

    @cached_property
    def asks_rank(self) -> bool:
        return bool(self.demands) and not self.asks_suit

    @cached_property
    def asks_suit(self) -> bool:
        return any(demand in SUITS for demand in self.demands)

    @cached_property
    def is_battle(self) -> bool:
        """Whether it makes a player draw."""
        return self.effect.draw > 0

    @cached_property
    def is_wild(self) -> bool:
        """Whether it goes on anything, and anything on it."""
        return self._function.wild and self._function.open

    @property
    def held(self) -> "Card":
        """The card as it is in a hand: the same, except that a joker there has no name."""
        return self

    def can_follow(self, top: "Card", effect: Effect | None = None) -> bool:
        """Whether this card may open a turn on `top`, with `effect` pending."""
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
            if isinstance(top, Card) and isinstance(effect, Effect | None):
                raise
            raise InputError(
                f"The top card is given as {quoted(top)} and the effect as {quoted(effect)}. "
                "The order is can_follow(top, effect), and legal_cards(cards, effect, top)."
            ) from None

    def answers_wait(self, top: "Card") -> bool:
        return self._function.wait > 0

    def answers_penalty(self, top: "Card") -> bool:
        """A card that cancels always does, and a battle card as the option `answer` says."""
        if self._function.cancel:
            return True
        if not self.is_battle:
            return False
        if self.rank is top.rank:
            return True
        match self.rules.answer:
            case "rank-or-suit":
                return self.suit is top.suit
            case "by-kind":
                return self.suit is top.suit and Rank.KING not in (self.rank, top.rank)
        return self.rules.answer == "any"

    def meets_rank(self, rank: Rank) -> bool:
        return self.rank == rank or self._function.ask_rank

    def meets_suit(self, suit: Suit) -> bool:
        return self.suit == suit or self._function.ask_suit

    def can_join(self, previous: "Card", effect: Effect | None = None) -> bool:
        """Whether this card may be added to `previous` in one turn, if several may be played."""
        if self.rank is previous.rank:
            return True
        if not self.rules.stairs or self.suit is not previous.suit:
            return False
        if (effect and effect.rank) or previous.effect.rank:  # A user's card may demand one.
            return False
        ordinary = self.rules.ordinary_ranks
        if self.rank not in ordinary or previous.rank not in ordinary:
            return False
        return abs(RANKS.index(self.rank) - RANKS.index(previous.rank)) == 1

    def demanding(self, demand: Demand) -> Self:
        """An equal card that carries this demand in its `effect`."""
        if demand not in self._demanding:
            twin = copy.copy(self)
            twin._fix(demand=demand, has_demanded=True)
            self._demanding[demand] = twin
        return self._demanding[demand]

    @cached_property
    def _demanding(self) -> dict[Demand, Self]:
        return {}


@lru_cache(maxsize=128)
def faces_for(rules: Rules) -> tuple[Card, ...]:
    """One of each card in the pack, jokers aside, in order."""
    return tuple(Card(rank, suit, rules) for rank, suit in FACES if rank in rules.ranks)


def _class_for(rank: str, suit: str, rules: Rules | None = None) -> type[Card]:
    rules, face = rules_or_default(rules), (parse_rank(rank), parse_suit(suit))
    is_usual = rules.usual_functions and rules.given_function(*face) is None
    usual: type[Card] = _USUAL_CLASSES.get(face[0], Card) if is_usual else Card
    return rules.cards.get(face[0], usual)


def _takes_no_effect(can_follow: Callable[..., bool]) -> bool:
    try:
        inspect.signature(can_follow).bind("self", "top", "effect")
    except TypeError:
        return True
    return False


def _minding_the_effect(own_rule: Callable[..., bool]) -> Callable[..., bool]:
    """A class's `can_follow(self, top)` decides only while nothing is pending or demanded."""

    def can_follow(self: Card, top: Card, effect: Effect | None = None) -> bool:
        if effect is not None and (effect.wait or effect.draw or effect.rank or effect.suit):
            return Card.can_follow(self, top, effect)
        return own_rule(self, top)

    return can_follow
