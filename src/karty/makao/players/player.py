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
from karty.makao.cards.card import Card, Demand, faces_for
from karty.makao.cards.effect import Effect
from karty.makao.cards.joker import Joker
from karty.makao.cards.pack import Deck
from karty.makao.engine.legality import legal_cards
from karty.makao.engine.refusals import refuse
from karty.makao.players.strategy import Strategy, show

_MOST_HAND_OVERS = 20


class Player:
    """Someone at the table. Whether what it plays is legal is for the game to judge.

    >>> from karty.makao import HeuristicStrategy
    >>> ala = Player("Ala", HeuristicStrategy())
    >>> ala.take([Card.parse("7H"), Card.parse("9C")])
    >>> ala.play(Card.parse("5H"), Effect()), ala.hand
    ([7H], [9C])
    """

    _stand_in: Strategy | None = None
    """The strategy to which its own has handed this turn."""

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

        A last card that demands carries its demand in its `effect`, unless it empties the hand.
        """
        if effect is None:
            effect = Effect()
        return self.carry_out(self.strategy.best_move(self.hand.copy(), effect, top), top, effect)

    def carry_out(self, answer: object, top: Card, effect: Effect) -> list[Card]:
        """Play what `best_move` answered: cards, or another strategy that takes the turn."""
        self._stand_in = None
        for _ in range(_MOST_HAND_OVERS):
            if not isinstance(answer, Strategy):
                return self.take_from_hand(answer, top, effect)
            self._stand_in = answer
            answer = self._on_turn().best_move(self.hand.copy(), effect, top)
        raise AnswerError("best_move", "hands the turn from strategy to strategy without end.")

    @property
    def has_stand_in(self) -> bool:
        return self._stand_in is not None

    def play_drawn(self, card: Card, top: Card, effect: Effect) -> list[Card]:
        """Like `play`, for the card that was just drawn into the hand and fits."""
        answer: object = self._on_turn().play_drawn(card, effect, top)
        if not isinstance(answer, Card):
            answer = [card] if yes_or_no("play_drawn", answer) else []
        return self.take_from_hand(answer, top, effect)

    def demand(self, card: Card) -> Demand:
        """What the strategy demands with this card."""
        if card.asks_rank:
            rank = self._on_turn().ask_rank(self.hand.copy())
            with suppress(NotationError):
                demand = rank if rank is None or type(rank) is Rank else parse_rank(str(rank))
                if demand in card.demands:
                    return demand
            allowed = ", ".join(filter(None, card.demands))
            raise wrong_answer("ask_rank", rank, f"None or one of {allowed}" if allowed else "None")
        suit: object = self._on_turn().ask_suit(self.hand.copy())
        if isinstance(suit, Suit):
            return suit
        with suppress(NotationError):
            return parse_suit(str(suit))
        raise wrong_answer("ask_suit", suit, "a suit")

    def take_from_hand(self, answer: object, top: Card, effect: Effect) -> list[Card]:
        """Take a strategy's answer out of the hand, with its jokers named and its demand made."""
        if isinstance(answer, Card):
            answer = [answer]
        if not isinstance(answer, list | tuple):
            raise _not_cards(answer)
        hand = self.hand.copy()
        cards: list[Card] = []
        for card in answer:
            if not isinstance(card, Card):
                raise _not_cards(answer)
            if card.held not in hand:
                raise refuse("not_held", card=card.held)
            # The hand's own card, since the strategy may have made its twin for other rules.
            held = hand.pop(hand.index(card.held))
            if held.is_joker:
                name = card if card.rank else self._name_joker(answer, cards, top, effect)
                held = Joker.as_card(Card(str(name.rank), str(name.suit), held.rules))
            cards.append(held)
        self.hand = hand
        if cards and hand and cards[-1].demands:
            cards[-1] = cards[-1].demanding(self.demand(cards[-1]))
        return cards

    def _name_joker(
        self, answer: Sequence[Card], before: list[Card], top: Card, effect: Effect
    ) -> Card:
        """Have the strategy choose among the names that suit the cards before and after."""
        joker, *after = answer[len(before) :]
        choices = legal_cards(faces_for(top.rules), effect, top, before)
        named = (card for card in after if isinstance(card, Card) and card.rank)
        if following := next(named, None):
            choices = [face for face in choices if following.can_join(face, effect)] or choices
        if not choices:
            raise refuse("single", card=joker)
        face = self._on_turn().name_joker(choices)
        if not isinstance(face, Card) or face.rank is None:
            raise wrong_answer("name_joker", face, "one of the choices")
        return face

    def _on_turn(self) -> Strategy:
        """The strategy that answers in this turn, with the view that it needs."""
        if self._stand_in is None:
            return self.strategy
        if hasattr(self.strategy, "view"):
            show(self._stand_in, self.strategy.view)
        return self._stand_in

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.name!r}, {self.strategy!r})"


def _not_cards(answer: object) -> AnswerError:
    return wrong_answer("best_move", answer, "a list of cards from the hand ([] passes)")
