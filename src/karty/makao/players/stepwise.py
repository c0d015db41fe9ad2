"""Bots that search or learn choose one action at a time. Their base class is here."""

from collections.abc import Callable

from karty.core.cards import Rank, Suit
from karty.core.streams import Stream
from karty.makao.cards.card import Card
from karty.makao.cards.effect import Demand, Effect
from karty.makao.cards.pack import pack_for
from karty.makao.engine.actions import Action, Ask, Play
from karty.makao.engine.turn import DEMAND, FURTHER
from karty.makao.engine.view import View, turn_of
from karty.makao.engine.viewing import flow_from_view, view_of
from karty.makao.players.strategy import Strategy


class StepwiseStrategy(Strategy):
    """A `StepwiseStrategy` answers every question of `Strategy` from one method, `choose`."""

    _planned_demand: Demand = None
    """The demand that was chosen with the last move, kept until it is asked for."""

    def choose(self, view: View) -> Action:
        """Return the action to take, which must be one of `view.legal_actions()`."""
        raise NotImplementedError

    def best_move(self, cards: list[Card], effect: Effect, top: Card) -> list[Card]:
        """Build a whole move with `choose`, return its cards, and keep its demand for later."""
        move = whole_move(self.view, self.choose(self.view), self.choose)
        self._planned_demand = move[-1].demand if isinstance(move[-1], Ask) else None
        by_code = pack_for(self.view.rules).by_code
        return [by_code[action.code] for action in move if isinstance(action, Play)]

    def play_drawn(self, card: Card, effect: Effect, top: Card) -> bool | Card:
        """Return the drawn card if `choose` plays it, or else False."""
        played = self.best_move([card], effect, top)
        return played[0] if played else False

    def ask_rank(self, cards: list[Card]) -> Rank | None:
        """Return the rank that `choose` picks to demand, or None if it demands nothing."""
        demand = self._demand()
        return demand if isinstance(demand, Rank) else None

    def ask_suit(self, cards: list[Card]) -> Suit:
        """Return the suit that `choose` picks to demand."""
        return Suit(str(self._demand()))

    def _demand(self) -> Demand:
        """Return the demand that was planned with the move, or choose one if only that is left."""
        if self.view.phase is not DEMAND:
            return self._planned_demand
        (action,) = whole_move(self.view, self.choose(self.view), self.choose)
        assert isinstance(action, Ask)
        return action.demand


def whole_move(view: View, first: Action, choose: Callable[[View], Action]) -> list[Action]:
    """Return the move that starts with `first`, calling `choose` for each further action in it."""
    turn_of(view).check(first)
    if not isinstance(first, Play):
        return [first]
    # Playing cards and making a demand use no hidden card, so the top card stands in for them all.
    hands = [[view.top] * size for size in view.hand_sizes]
    flow = flow_from_view(view, hands, [view.top] * view.stock_size, Stream(0))
    move: list[Action] = [first]
    flow.apply(first)
    while flow.phase in (FURTHER, DEMAND) and not flow.is_over:
        move.append(choose(view_of(flow, view.seat, view.rng)))
        flow.turn.check(move[-1])
        flow.apply(move[-1])
    return move
