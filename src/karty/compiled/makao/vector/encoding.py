"""This module encodes Makao for learning agents: views as rows of numbers, actions by number."""

from collections.abc import Callable, Sequence

from karty.compiled.lockstep.tables import Tables
from karty.compiled.makao.limits import is_built_in, why_not_compiled
from karty.compiled.makao.vector.layout import STARTS
from karty.core.match import LARGEST_FEATURE, Match
from karty.makao.cards.card import Card
from karty.makao.cards.codes import JOKER, NAMED_JOKERS
from karty.makao.engine.actions import ASKS, MAKAO_CALLS, TURN_ACTIONS, parse_action
from karty.makao.engine.state import State
from karty.makao.engine.turn import Phase
from karty.makao.engine.view import View, turn_of
from karty.makao.players.stepwise import StepwiseStrategy
from karty.makao.players.strategy import Strategy
from karty.makao.rules import Rules

_PILE, _TOP, _DEMAND, _PHASE = (STARTS[part] for part in ("pile", "top", "demand", "phase"))
_NUMBERS = STARTS["draw"]
"""The index from which the observation holds plain numbers, rather than counts of cards."""
_DEMANDS = {demand: _DEMAND + place for place, demand in enumerate(ASKS)}
_PHASES = {phase: _PHASE + place for place, phase in enumerate(Phase)}


class MakaoEncoding:
    """`MakaoEncoding` is Makao's `LockstepEncoding`. docs/learning.md describes its layouts."""

    actions = TURN_ACTIONS
    state_class = State
    _last: tuple[tuple[Card, ...], bytearray] = (), bytearray(_NUMBERS)
    """The pile that was counted last, and the row that holds its counts."""

    def observe(self, view: View) -> bytearray:
        """Return the view's basic observation, as a row of small numbers."""
        row, effect, seat = self._row_with_pile(view.pile), view.effect, view.seat or 0
        for card in view.hand:
            row[card.code] += 1
        row[_TOP + view.top.code % NAMED_JOKERS] = 1
        row[_DEMANDS[effect.rank or effect.suit]] = 1
        if view.phase:
            row[_PHASES[view.phase]] = 1
        sizes, waits, seats = view.hand_sizes, view.waits, len(view.waits)
        numbers: tuple[int, ...] = (
            effect.draw,
            effect.wait,
            effect.whos_next < 0,
            view.demand_turns,
            len(view.played),
            view.stock_size,
        )
        numbers += (sizes + sizes)[seat : seat + seats] + (waits + waits)[seat : seat + seats]
        if effect.draw > LARGEST_FEATURE or effect.wait + sum(waits) > LARGEST_FEATURE:
            numbers = tuple(min(number, LARGEST_FEATURE) for number in numbers)
        row += bytes(numbers)
        return row

    def _row_with_pile(self, pile: tuple[Card, ...]) -> bytearray:
        """Return a new observation in which only the pile's cards are counted.

        If the pile has only grown since the last call, just the new cards are counted.
        """
        counted, row = self._last
        if pile != counted:
            known = len(counted) if pile[: len(counted)] == counted else 0
            row = row.copy() if known else bytearray(_NUMBERS)
            for card in pile[known:]:
                row[_PILE + (card.code if card.code < JOKER else JOKER)] += 1
            self._last = pile, row
        return row.copy()

    def observe_fully(self, view: View) -> bytearray:
        """Return the view's full observation. This loads Numba."""
        from karty.compiled.makao.vector.rows import row_of

        return row_of(view)

    def check(self, view: View, action: str) -> None:
        """Raise an error that gives the reason, if the view's seat may not take this action."""
        turn_of(view).check(parse_action(action))

    def take(self, match: Match, action: str) -> None:
        """Apply an agent's action, and say "makao" for it if its turn ends with one card left.

        An agent can therefore never be caught.
        """
        assert isinstance(match, State)
        seat = match.seat
        match.apply(action)
        view = match.view(match.seat)
        if seat in view.catchable and view.phase is Phase.START:
            match.apply(MAKAO_CALLS[seat], seat)

    def tables(self, rules: Rules, players: Sequence[Strategy | None], count: int) -> Tables | None:
        """Return `count` compiled tables, or None if these rules or players cannot be compiled."""
        if why_not_compiled(rules) or not all(
            each is None or is_built_in(each) for each in players
        ):
            return None
        from karty.compiled.makao.vector.tables import MakaoTables

        return MakaoTables(rules, players, count)

    def player(self, choose: Callable[[View], str]) -> StepwiseStrategy:
        """Return a strategy that calls `choose` with its view to get each action."""
        return Policy(choose)


class Policy(StepwiseStrategy):
    """A `Policy` lets a trained policy play as an ordinary strategy."""

    def __init__(self, choose: Callable[[View], str]) -> None:
        """Set up a strategy from `choose`, a function that maps a view to an action's text."""
        self.chooser = choose

    def choose(self, view: View) -> str:
        """Return the action that the wrapped function chooses for this view."""
        return self.chooser(view)
