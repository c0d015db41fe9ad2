"""A player: a name, a hand, and a strategy whose answers it checks and completes."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from karty.core.cards import Rank, Suit
from karty.core.errors import (
    AnswerError,
    InputError,
    NotationError,
    quoted,
    wrong_answer,
    yes_or_no,
)
from karty.core.notation import parse_rank, parse_suit
from karty.makao.cards.card import JOKER, Card, Demand, place_in
from karty.makao.cards.effect import Effect
from karty.makao.cards.joker import Joker
from karty.makao.cards.pack import Deck, pack_for
from karty.makao.engine.legality import legal_cards
from karty.makao.engine.refusals import refuse
from karty.makao.players.strategy import Strategy

_SEQUENCES = (list, tuple)


class Player:
    """Someone at the table. Whether what it plays is legal is for the game to judge."""

    def __init__(self, name: str, strategy: Strategy) -> None:
        if not isinstance(strategy, Strategy):
            advice = " Call the class to make one." if isinstance(strategy, type) else ""
            raise InputError(f"{quoted(strategy)} is not a Strategy.{advice}")
        self.name = name
        self.strategy = strategy
        self.hand: list[Card] = []

    def take(self, cards: Iterable[Card] | Card) -> None:
        """Add cards to the hand. A joker that comes back from the pile loses its name."""
        self.hand += [card.held for card in Deck([cards] if isinstance(cards, Card) else cards)]

    def play(self, top: Card, effect: Effect | None = None) -> list[Card]:
        """Remove and return the cards that the strategy plays, maybe none.

        A last jack or ace carries its demand in its `effect`, unless it empties the hand.
        """
        if effect is None:
            effect = Effect()
        return self.take_from_hand(
            self.strategy.best_move(self.hand.copy(), effect, top), top, effect
        )

    def play_drawn(self, card: Card, top: Card, effect: Effect) -> list[Card]:
        """Like `play`, for the card that was just drawn into the hand and fits."""
        return self.take_from_hand(drawn_answer(self.strategy, card, top, effect), top, effect)

    def demand(self, card: Card) -> Demand:
        """What the strategy demands with this jack or ace."""
        if None in card.demands:
            rank = self.strategy.ask_rank(self.hand.copy())
            with suppress(NotationError):
                demand = rank if rank is None or type(rank) is Rank else parse_rank(str(rank))
                if demand in card.demands:
                    return demand
            allowed = ", ".join(filter(None, card.demands))
            raise wrong_answer("ask_rank", rank, f"None or one of {allowed}")
        suit: object = self.strategy.ask_suit(self.hand.copy())
        if isinstance(suit, Suit):
            return suit
        with suppress(NotationError):
            return parse_suit(str(suit))
        raise wrong_answer("ask_suit", suit, "a suit")

    def take_from_hand(self, answer: object, top: Card, effect: Effect) -> list[Card]:
        """Take a strategy's answer out of the hand, with its jokers named and its demand made."""
        if isinstance(answer, Card):
            answer = [answer]
        if not isinstance(answer, _SEQUENCES):
            raise _not_cards(answer)
        hand = self.hand.copy()
        cards: list[Card] = []
        for card in answer:
            if not isinstance(card, Card):
                raise _not_cards(answer)
            if (place := place_in(hand, card)) < 0:
                raise refuse("not_held", card=card.held)
            del hand[place]
            cards.append(
                self._name_joker(answer, cards, top, effect) if card.code == JOKER else card
            )
        self.hand = hand
        if cards and hand and cards[-1].demands:
            cards[-1] = cards[-1].demanding(self.demand(cards[-1]))
        return cards

    def _name_joker(
        self, answer: Sequence[Card], before: list[Card], top: Card, effect: Effect
    ) -> Card:
        """Have the strategy choose among the names that suit the cards before and after."""
        joker, *after = answer[len(before) :]
        choices = legal_cards(pack_for(joker.rules).faces, effect, top, before)
        if following := next(
            (card for card in after if isinstance(card, Card) and card.rank), None
        ):
            choices = [face for face in choices if following.can_join(face, effect)] or choices
        if not choices:
            raise refuse("single", card=joker)
        face = self.strategy.name_joker(choices)
        if not isinstance(face, Card) or face.rank is None:
            raise wrong_answer("name_joker", face, "one of the choices")
        return face if face.is_joker else Joker.as_card(face)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.name!r}, {self.strategy!r})"


def drawn_answer(strategy: Strategy, card: Card, top: Card, effect: Effect) -> list[Card]:
    """What `play_drawn` says, in the form that `best_move` would say it."""
    answer = strategy.play_drawn(card, effect, top)
    if isinstance(answer, Card):
        return [answer]
    return [card] if yes_or_no("play_drawn", answer) else []


def _not_cards(answer: object) -> AnswerError:
    return wrong_answer("best_move", answer, "a list of cards from the hand ([] passes)")
