"""The base of strategies that think in single actions, as search and learning do."""

from collections.abc import Callable

from karty.core.cards import Rank, Suit
from karty.core.streams import Stream
from karty.makao.cards.card import Card
from karty.makao.cards.effect import Demand, Effect
from karty.makao.cards.pack import pack_for
from karty.makao.engine.actions import Action, Ask, Play
from karty.makao.engine.turn import DEMAND, FURTHER
from karty.makao.engine.view import View, turn_of
from karty.makao.engine.viewing import flow_behind, view_of
from karty.makao.players.strategy import Strategy


class StepwiseStrategy(Strategy):
    """Answers every hook of `Strategy` from one method, `choose`."""

    _planned_demand: Demand = None

    def choose(self, view: View) -> Action:
        """One of `view.legal_actions()`."""
        raise NotImplementedError

    def best_move(self, cards: list[Card], effect: Effect, top: Card) -> list[Card]:
        move = whole_move(self.view, self.choose(self.view), self.choose)
        self._planned_demand = move[-1].demand if isinstance(move[-1], Ask) else None
        by_code = pack_for(self.view.rules).by_code
        return [by_code[action.code] for action in move if isinstance(action, Play)]

    def play_drawn(self, card: Card, effect: Effect, top: Card) -> bool | Card:
        played = self.best_move([card], effect, top)
        return played[0] if played else False

    def ask_rank(self, cards: list[Card]) -> Rank | None:
        demand = self._demand()
        return demand if isinstance(demand, Rank) else None

    def ask_suit(self, cards: list[Card]) -> Suit:
        return Suit(str(self._demand()))

    def _demand(self) -> Demand:
        if self.view.phase is not DEMAND:
            return self._planned_demand
        (action,) = whole_move(self.view, self.choose(self.view), self.choose)
        assert isinstance(action, Ask)
        return action.demand


def whole_move(view: View, first: Action, choose: Callable[[View], Action]) -> list[Action]:
    """`first`, and what `choose` then makes of each further step of the turn."""
    turn_of(view).check(first)
    if not isinstance(first, Play):
        return [first]
    # Laying cards and making a demand touch no hidden card, so any will do.
    hands = [[view.top] * size for size in view.hand_sizes]
    flow = flow_behind(view, hands, [view.top] * view.stock_size, Stream(0))
    move: list[Action] = [first]
    flow.apply(first)
    while flow.phase in (FURTHER, DEMAND) and not flow.is_over:
        move.append(choose(view_of(flow, view.seat, view.rng)))
        flow.turn.check(move[-1])
        flow.apply(move[-1])
    return move
