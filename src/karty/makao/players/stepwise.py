"""Bots that search or learn choose one action at a time. Their base class is here."""

from collections.abc import Callable, Sequence
from typing import Any

from karty.core.cards import Rank, Suit
from karty.core.errors import IllegalMoveError
from karty.core.hooks import check_choose_decides, missing_hook
from karty.core.streams import Stream
from karty.makao.cards.card import Card
from karty.makao.cards.effect import Effect
from karty.makao.cards.pack import pack_for
from karty.makao.engine.actions import Action, Ask, Play
from karty.makao.engine.turn import DEMAND, FURTHER, Turn
from karty.makao.engine.view import View, turn_of
from karty.makao.engine.viewing import flow_from_view, view_of
from karty.makao.players.answers import as_action
from karty.makao.players.lazy_view import set_view
from karty.makao.players.strategy import Strategy

_REPLACED_HOOKS = ("best_move", "play_drawn", "ask_rank", "ask_suit")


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

    def __init_subclass__(cls, **options: Any) -> None:
        """Refuse a class whose `choose` would be passed over for one of its other methods."""
        super().__init_subclass__(**options)
        check_choose_decides(cls, StepwiseStrategy, _REPLACED_HOOKS)

    def choose(self, view: View) -> str | Card:
        """Return the action to take, which must be one of `view.legal_actions()`."""
        raise missing_hook(self, "choose")

    def plan_move(self) -> list[Action]:
        """Return the whole move from `self.view` on, asking `choose` for each action of it."""

        def choose(step: View) -> object:
            set_view(self, step)
            return self.choose(step)

        view = self.view
        own_copy = view._replace(effect=view.effect.copy())
        try:
            return whole_move(own_copy, choose(view), choose)
        finally:
            set_view(self, view)

    def best_move(self, cards: list[Card], effect: Effect, top: Card) -> list[Card]:
        """Build a whole move with `choose`, return its cards, and keep its demand for later."""
        move = self.plan_move()
        vars(self)["_planned_end"] = move[-1]
        by_code = pack_for(self.view.rules).by_code
        return [by_code[action.code] for action in move if isinstance(action, Play)]

    def play_drawn(self, card: Card, effect: Effect, top: Card) -> bool | Card:
        """Return the drawn card if `choose` plays it, or else False."""
        played = self.best_move([card], effect, top)
        return played[0] if played else False

    def ask_rank(self, cards: list[Card]) -> Rank | None:
        """Return the rank that `choose` picks to demand, or None if it demands nothing."""
        match self._chosen_demand():
            case Ask(demand=None | Rank() as rank):
                return rank
        return super().ask_rank(cards)

    def ask_suit(self, cards: list[Card]) -> Suit:
        """Return the suit that `choose` picks to demand."""
        match self._chosen_demand():
            case Ask(demand=Suit() as suit):
                return suit
        return super().ask_suit(cards)

    def _chosen_demand(self) -> Action | None:
        """Return the last action of the move that `choose` made, or None if it made none.

        A subclass's own `best_move` may have played the cards, and then the usual demand is made.
        """
        if self.view.phase is DEMAND:
            return self.plan_move()[-1]
        planned: Action | None = vars(self).pop("_planned_end", None)
        return planned


def leaves_to_choose(strategy: Strategy, hook: str) -> bool:
    """Return whether the strategy's method of this name only passes its question to `choose`."""
    return getattr(type(strategy), hook) is getattr(StepwiseStrategy, hook)


def whole_move(view: View, first: object, choose: Callable[[View], object]) -> list[Action]:
    """Return the move that starts with `first`, calling `choose` for each further action in it.

    An answer that is not a legal action raises an error that gives the reason.
    """
    move = [_legal_action(first, turn_of(view), ())]
    if not isinstance(move[0], Play):
        return move
    # Playing cards and making a demand use no hidden card, so the top card stands in for them all.
    hands = [[view.top] * size for size in view.hand_sizes]
    flow = flow_from_view(view, hands, [view.top] * view.stock_size, Stream(0))
    flow.apply(move[0])
    while flow.phase in (FURTHER, DEMAND) and not flow.is_over:
        move.append(_legal_action(choose(view_of(flow, view.seat, view.rng)), flow.turn, move))
        flow.apply(move[-1])
    return move


def _legal_action(answer: object, turn: Turn, earlier: Sequence[Action]) -> Action:
    """Return an answer of `choose` as an action that may follow the move's `earlier` actions."""
    action = as_action(answer)
    try:
        turn.check(action)
    except IllegalMoveError as error:
        after = f" after {' '.join(earlier)}" * bool(earlier)
        reason = f"{error} (choose returned {action}{after})"
        raise IllegalMoveError(reason, error.refusal) from None
    return action
