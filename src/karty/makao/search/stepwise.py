"""The base of strategies that think in single actions, as search and learning do."""

from karty.core.cards import Rank, Suit
from karty.makao.cards.card import Card, Demand
from karty.makao.cards.effect import Effect
from karty.makao.cards.pack import pack_for
from karty.makao.engine.actions import Action, Ask, Play
from karty.makao.engine.turn import DEMAND
from karty.makao.engine.view import View
from karty.makao.players.strategy import Strategy
from karty.makao.search.sampling import whole_move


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
