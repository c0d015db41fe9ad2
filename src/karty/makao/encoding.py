"""Makao for learning agents: a view as a row of small numbers, and actions by number."""

from collections.abc import Callable

from karty.core.match import LARGEST_FEATURE, row_starts
from karty.makao.cards.card import JOKER, NAMED_JOKERS, Card
from karty.makao.engine.actions import ASKS, TURN_ACTIONS, Action, parse_action
from karty.makao.engine.turn import Phase
from karty.makao.engine.view import View
from karty.makao.players.stepwise import StepwiseStrategy

_KINDS = JOKER + 1
_, _PILE, _TOP, _DEMAND, _PHASE, _NUMBERS = row_starts(_KINDS, _KINDS, JOKER, len(ASKS), 4)
_DEMANDS = {demand: _DEMAND + place for place, demand in enumerate(ASKS)}
_PHASES = {phase: _PHASE + place for place, phase in enumerate(Phase)}


class Encoding:
    """The layout is told in docs/learning.md."""

    actions = TURN_ACTIONS
    _last: tuple[tuple[Card, ...], bytearray] = (), bytearray(_NUMBERS)

    def observe(self, view: View) -> bytearray:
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
        """A row in which only the pile is counted. The last count is built on, where it can be."""
        counted, row = self._last
        if pile != counted:
            known = len(counted) if pile[: len(counted)] == counted else 0
            row = row.copy() if known else bytearray(_NUMBERS)
            for card in pile[known:]:
                row[_PILE + (card.code if card.code < JOKER else JOKER)] += 1
            self._last = pile, row
        return row.copy()

    def player(self, choose: Callable[[View], str]) -> StepwiseStrategy:
        return Policy(choose)


class Policy(StepwiseStrategy):
    """A trained policy, seated as an ordinary strategy."""

    def __init__(self, choose: Callable[[View], str]) -> None:
        self._choose = choose

    def choose(self, view: View) -> Action:
        return parse_action(self._choose(view))
