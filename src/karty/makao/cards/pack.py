"""A pack holds all the cards of one set of rules, and makes the deck for a game from them."""

from functools import lru_cache

from karty.core.cards import CODES, FACES
from karty.core.errors import InputError, quoted
from karty.core.notation import CardName
from karty.makao.cards.card import Card
from karty.makao.cards.codes import JOKER, NAMED_JOKERS, code_of
from karty.makao.cards.effect import Effect
from karty.makao.cards.faces import faces_for
from karty.makao.cards.joker import Joker
from karty.makao.rules import Rules

_FITTING_METHODS = ("can_follow", "answers_wait", "answers_penalty", "meets_rank", "meets_suit")
"""The methods of `Card` that decide whether a card may open a turn."""


class Pack:
    """A `Pack` has one object for each card, which all the games under its rules share."""

    def __init__(self, rules: Rules) -> None:
        """Make every card for these rules, and check and tabulate the cards' effects."""
        self.rules = rules
        self.faces = faces_for(rules)
        """One of each card that these rules play with, without the jokers."""
        for card in self.faces:
            _check_effect(card)
        in_pack = {card.code: card for card in self.faces}
        every_face = [in_pack.get(CODES[face]) or Card(*face, rules) for face in FACES]
        self.by_code = (*every_face, Joker(rules), *map(Joker.as_card, every_face))
        """Every card by its code: the 52 faces, the unnamed joker, and the 52 named jokers."""
        effects = [card.effect.copy() for card in every_face]
        self.effects = (*effects, Effect(), *effects)
        """The effect of each card, by code. Both engines read it here, so a card is asked once."""
        self.named_jokers = tuple(self.by_code[NAMED_JOKERS + card.code] for card in self.faces)
        """A joker named as each of the `faces`."""
        self.starters = self._find_starters()
        """The cards that can start the pile."""

    def named(self, name: CardName) -> Card:
        """Return the card of this pack that has this name."""
        return self.by_code[code_of(name)]

    def cards_for(self, seats: int) -> list[Card]:
        """Return all the cards of a game for this many seats, unshuffled."""
        decks = self.rules.decks_for(seats)
        jokers = [self.by_code[JOKER]] * (decks * self.rules.jokers)
        return [card for card in self.faces for _ in range(decks)] + jokers

    def size_for(self, seats: int) -> int:
        """Return the number of cards in a game for this many seats."""
        return self.rules.decks_for(seats) * (len(self.faces) + self.rules.jokers)

    def _find_starters(self) -> frozenset[Card]:
        """Return the cards that can start the pile, or raise an error if there are none."""
        if self.rules.first_card == "any":
            starters = [card for card in self.faces if not _makes_a_demand(card)]
        else:
            ordinary = [card for card in self.faces if card.rank in self.rules.ordinary_ranks]
            starters = [card for card in ordinary if not _has_custom_behaviour(card)] or ordinary
        if not starters:
            raise InputError("No card can start the pile: every one of them makes a demand.")
        return frozenset(starters)


@lru_cache(maxsize=128)
def pack_for(rules: Rules) -> Pack:
    """Return the pack for these rules. It is made once and then shared."""
    return Pack(rules)


def _check_effect(card: Card) -> None:
    """Raise an error if a user's card class has an `effect` that a game cannot use."""
    effect, name = card.effect, type(card).__name__
    if not isinstance(effect, Effect):
        raise InputError(
            f"The effect of {name} must be a @property that returns an Effect, "
            f"not {quoted(effect)}."
        )
    if type(effect.copy()).combine is not Effect.combine:
        raise InputError(
            f"The effect of {name} is a {type(effect).__name__} with a combine of its own, which "
            "a game would never call: it combines each card's effect into a plain Effect. "
            "Say what the card does with Effect's fields."
        )
    if effect.lifts_demand:
        raise InputError(
            f"The effect of {name} sets lifts_demand, which only a player's demand of nothing does."
        )


def _makes_a_demand(card: Card) -> bool:
    """Return whether this card demands a rank or suit, by its player's choice or by itself."""
    return bool(card.demands or card.effect.rank or card.effect.suit)


def _has_custom_behaviour(card: Card) -> bool:
    """Return whether a user's class makes this card act or fit unlike an ordinary card."""
    if card.rank not in card.rules.cards:
        return False
    kind = type(card)
    fits_otherwise = any(
        getattr(kind, name) is not getattr(Card, name) for name in _FITTING_METHODS
    )
    return bool(card.function or card.effect or card.demands or card.is_wild or fits_otherwise)
