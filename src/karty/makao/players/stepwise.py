"""Bots that search or learn choose one action at a time. Their base class is here."""

from collections.abc import Callable

from karty.core.cards import Rank, Suit
from karty.core.errors import missing_hook
from karty.core.streams import Stream
from karty.makao.cards.card import Card
from karty.makao.cards.effect import Demand, Effect
from karty.makao.cards.pack import pack_for
from karty.makao.engine.actions import Action, Ask, Play
from karty.makao.engine.turn import DEMAND, FURTHER
from karty.makao.engine.view import View, turn_of
from karty.makao.engine.viewing import flow_from_view, view_of
from karty.makao.players.answers import as_action
from karty.makao.players.strategy import Strategy


class StepwiseStrategy(Strategy):
    """A `StepwiseStrategy` answers every question of `Strategy` from one method, `choose`.

    >>> from karty.makao import State
    >>> class FirstLegal(StepwiseStrategy):
    ...     def choose(self, view):
    ...         return view.legal_actions()[0]
    >>> strategy = FirstLegal()
    >>> strategy.view = State.from_position(["AH AS 9C", "2D"], top="5H").view(0)
    >>> strategy.plan_move()
    ['AH', 'AS', 'ask:H']
    """

    _planned_demand: Demand = None
    """The demand that was chosen with the last move, kept until it is asked for."""

    def choose(self, view: View) -> str | Card:
        """Return the action to take, which must be one of `view.legal_actions()`."""
        raise missing_hook(self, "choose")

    def plan_move(self) -> list[Action]:
        """Return the whole move from `self.view` on, asking `choose` for each action of it."""
        view = self.view
        own_copy = view._replace(effect=view.effect.copy())
        return whole_move(own_copy, self.choose(view), self.choose)

    def best_move(self, cards: list[Card], effect: Effect, top: Card) -> list[Card]:
        """Build a whole move with `choose`, return its cards, and keep its demand for later."""
        move = self.plan_move()
        vars(self)["_planned_demand"] = move[-1].demand if isinstance(move[-1], Ask) else None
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
        (action,) = self.plan_move()
        assert isinstance(action, Ask)
        return action.demand


def leaves_to_choose(strategy: Strategy, hook: str) -> bool:
    """Return whether the strategy's method of this name only passes its question to `choose`."""
    return getattr(type(strategy), hook) is getattr(StepwiseStrategy, hook)


def whole_move(view: View, first: object, choose: Callable[[View], object]) -> list[Action]:
    """Return the move that starts with `first`, calling `choose` for each further action in it.

    An answer that is not a legal action raises an error that gives the reason.
    """
    move = [as_action(first)]
    turn_of(view).check(move[0])
    if not isinstance(move[0], Play):
        return move
    # Playing cards and making a demand use no hidden card, so the top card stands in for them all.
    hands = [[view.top] * size for size in view.hand_sizes]
    flow = flow_from_view(view, hands, [view.top] * view.stock_size, Stream(0))
    flow.apply(move[0])
    while flow.phase in (FURTHER, DEMAND) and not flow.is_over:
        move.append(as_action(choose(view_of(flow, view.seat, view.rng))))
        flow.turn.check(move[-1])
        flow.apply(move[-1])
    return move
