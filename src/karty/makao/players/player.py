"""A player holds a hand of cards, and asks a strategy which of them to play."""

from collections.abc import Iterable, Sequence

from karty.core.errors import AnswerError, InputError, quoted
from karty.core.hooks import yes_or_no
from karty.core.translatable import Translatable
from karty.makao.cards.card import Card
from karty.makao.cards.deck import Deck
from karty.makao.cards.effect import Demand, Effect
from karty.makao.cards.faces import faces_for
from karty.makao.cards.guards import check_top_and_effect
from karty.makao.cards.joker import Joker
from karty.makao.engine.legality import legal_cards
from karty.makao.engine.refusals import refuse
from karty.makao.players import answers
from karty.makao.players.lazy_view import set_view
from karty.makao.players.strategy import Strategy

_MOST_HAND_OVERS = 20
"""The most times that one turn may be handed from strategy to strategy."""


class Player:
    """A `Player` has a name, a hand and a strategy. The game judges whether its moves are legal.

    >>> from karty.makao import HeuristicStrategy
    >>> ala = Player("Ala", HeuristicStrategy())
    >>> ala.take([Card.parse("7H"), Card.parse("9C")])
    >>> ala.play(Card.parse("5H"), Effect()), ala.hand
    ([7H], [9C])
    """

    _stand_in: Strategy | None = None
    """The strategy that takes this turn, if the player's own has handed the turn over."""

    def __init__(self, name: str, strategy: Strategy) -> None:
        """Make a player with this name and an empty hand, whose moves `strategy` chooses."""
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
        """Remove the cards that the strategy chooses from the hand, and return them. `[]` passes.

        A last jack or ace carries the player's demand in its `effect`, unless it empties the hand.
        """
        check_top_and_effect(top, effect)
        if effect is None:
            effect = Effect()
        answer = self.strategy.best_move(self.hand.copy(), effect.copy(), top)
        return self.carry_out(answer, top, effect)

    def carry_out(self, answer: object, top: Card, effect: Effect) -> list[Card]:
        """Play what `best_move` answered. If that is another strategy, ask it for the move."""
        self._stand_in = None
        for _ in range(_MOST_HAND_OVERS):
            if not isinstance(answer, Strategy):
                return self._lay_down(answers.as_cards(answer), top, effect)
            self._stand_in = answer
            answer = self._strategy_on_turn().best_move(self.hand.copy(), effect.copy(), top)
        reason = "hands the turn from strategy to strategy without end."
        raise AnswerError("best_move", Translatable(reason, "error.hook.endless"))

    def play_drawn(self, card: Card, top: Card, effect: Effect) -> list[Card]:
        """Play the card that was just drawn into the hand, if the strategy wants to."""
        answer = self._strategy_on_turn().play_drawn(card, effect.copy(), top)
        if isinstance(answer, Card):
            return self._lay_down([answer], top, effect)
        return self._lay_down([card] if yes_or_no("play_drawn", answer) else [], top, effect)

    def demand(self, card: Card) -> Demand:
        """Return the rank or the suit that the strategy demands with this card."""
        strategy, hand = self._strategy_on_turn(), self.hand.copy()
        if card.asks_rank:
            return answers.as_demanded_rank(strategy.ask_rank(hand), card.demands)
        return answers.as_demanded_suit(strategy.ask_suit(hand))

    def _lay_down(self, chosen: Sequence[Card], top: Card, effect: Effect) -> list[Card]:
        """Take these cards out of the hand, and return them with jokers named and a demand made."""
        hand = self.hand.copy()
        cards: list[Card] = []
        for card in chosen:
            if card.held not in hand:
                raise refuse("not_held", card=card.held)
            # The hand's own card is played, since an equal card may be made for other rules.
            held = hand.pop(hand.index(card.held))
            if held.is_joker:
                name = card if card.rank else self._name_joker(chosen, cards, top, effect)
                held = Joker.as_card(Card(str(name.rank), str(name.suit), held.rules))
            cards.append(held)
        self.hand = hand
        if cards and hand and cards[-1].demands:
            cards[-1] = cards[-1].demanding(self.demand(cards[-1]))
        return cards

    def _name_joker(
        self, chosen: Sequence[Card], before: list[Card], top: Card, effect: Effect
    ) -> Card:
        """Ask the strategy what a joker stands for, among the cards that fit its neighbours."""
        joker, *after = chosen[len(before) :]
        choices = legal_cards(faces_for(top.rules), effect, top, before)
        if following := next((card for card in after if card.rank), None):
            choices = [face for face in choices if following.can_join(face, effect)] or choices
        if not choices:
            raise refuse("single", card=joker)
        return answers.as_name_for_joker(self._strategy_on_turn().name_joker(choices))

    def _strategy_on_turn(self) -> Strategy:
        """Return the strategy that decides in this turn. A stand-in is first given the view."""
        if self._stand_in is None:
            return self.strategy
        if hasattr(self.strategy, "view"):
            set_view(self._stand_in, self.strategy.view)
        return self._stand_in

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.name!r}, {self.strategy!r})"
