"""All the cards of one set of rules, and a deck made of them."""

from functools import lru_cache
from typing import Self

from karty.core import deck
from karty.core.cards import CODES, FACES
from karty.core.errors import InputError, quoted
from karty.core.notation import CardName
from karty.makao.cards.card import JOKER, NAMED_JOKERS, Card
from karty.makao.cards.effect import Effect
from karty.makao.cards.function_cards import CLASS_OF_RANK
from karty.makao.cards.joker import Joker
from karty.makao.engine.events import Event
from karty.makao.rules import SEATS, Rules, rules_or_default

_MOST_CASES_KEPT = 2048


class Pack:
    """One object for each card, shared by all the games under these rules."""

    def __init__(self, rules: Rules) -> None:
        classes = {**CLASS_OF_RANK, **rules.cards}
        self.rules = rules
        self.faces: tuple[Card, ...] = tuple(
            classes.get(rank, Card)(rank, suit, rules) for rank, suit in FACES
        )
        for card in self.faces:
            if not isinstance(card.effect, Effect):
                raise InputError(
                    f"The effect of {type(card).__name__} must be a @property that returns an "
                    f"Effect, not {quoted(card.effect)}."
                )
        self.named_jokers = tuple(map(Joker.as_card, self.faces))
        self.by_code = (*self.faces, Joker(rules), *self.named_jokers)
        self.effects = tuple(card.effect or None for card in self.by_code)
        """Asked once, for the state machine, which only reads them. An empty one is None."""
        self.face_ids = frozenset(map(id, self.faces))
        """By identity, the cards that need no name, and are surely this pack's own."""
        self.forbids_pairs = rules.multiple == "no-pairs"
        self.joiners = [self._joiners_of(last) for last in self.faces]
        """By code, all that could ever be added to a card: a quick no for most hands."""
        self.joiners += [frozenset(), *self.joiners]
        self._fitting: dict[tuple[object, ...], bytes] = {}
        self.play_events = [
            [Event("play", seat, (card,)) for card in self.by_code] for seat in range(SEATS[-1])
        ]

    def _joiners_of(self, last: Card) -> frozenset[int]:
        # A user's class may go by the effect, of which this table knows nothing.
        codes = [card.code for card in self.faces if self.rules.cards or card.can_join(last)]
        return frozenset([*codes, JOKER])

    def fitting(self, effect: Effect, last: Card, *, joining: bool) -> bytes:
        """The sorted codes of all that can follow, or join, `last`. Each case is asked once."""
        case = (
            joining,
            last.code,
            effect.draw,
            effect.wait,
            effect.whos_next,
            effect.rank,
            effect.suit,
        )
        codes = self._fitting.get(case)
        if codes is None:
            if len(self._fitting) >= _MOST_CASES_KEPT:
                self._fitting.clear()
            self._fitting[case] = codes = bytes(
                card.code
                for card in self.by_code[:NAMED_JOKERS]
                if (card.can_join if joining else card.can_follow)(last, effect)
            )
        return codes

    def named(self, name: CardName) -> Card:
        return self.by_code[code_of(name)]

    def cards_for(self, seats: int) -> list[Card]:
        """Every card of a game for so many seats, in order."""
        decks = self.rules.decks_for(seats)
        doubled = [card for card in self.faces for _ in range(decks)] if decks > 1 else self.faces
        return [*doubled, *[self.by_code[JOKER]] * (decks * self.rules.jokers)]


@lru_cache(maxsize=128)
def pack_for(rules: Rules) -> Pack:
    return Pack(rules)


def code_of(name: CardName) -> int:
    if name.face is None:
        return JOKER
    return CODES[name.face] + NAMED_JOKERS * name.is_joker


class Deck(deck.Deck[Card]):
    @classmethod
    def generate(cls, rules: Rules | None = None) -> Self:
        """The 52 cards in order, with any jokers and second deck that the rules ask for."""
        return cls(pack_for(rules_or_default(rules)).cards_for(SEATS[0]))
