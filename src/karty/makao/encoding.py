"""Makao for learning agents: a view as a row of small numbers, and actions by number."""

from collections.abc import Callable

from karty.core.match import LARGEST_FEATURE, row_starts
from karty.makao.actions import ASKS, TURN_ACTIONS, Action, parse_action
from karty.makao.card import JOKER, NAMED_JOKERS
from karty.makao.strategies.stepwise import StepwiseStrategy
from karty.makao.turn import Phase
from karty.makao.view import View

_KINDS = JOKER + 1
_HAND, _PILE, _TOP, _DEMAND, _PHASE, _NUMBERS = row_starts(_KINDS, _KINDS, JOKER, len(ASKS), 4)
_DEMANDS = {demand: _DEMAND + place for place, demand in enumerate(ASKS)}
_PHASES = {phase: _PHASE + place for place, phase in enumerate(Phase)}


class Encoding:
    """The layout is told in docs/learning.md."""

    actions = TURN_ACTIONS

    def observe(self, view: View) -> bytearray:
        row, effect, seat = bytearray(_NUMBERS), view.effect, view.seat
        for card in view.hand:
            row[_HAND + card.code] += 1
        for card in view.pile:
            code = card.code
            row[_PILE + (code if code < JOKER else JOKER)] += 1
        row[_TOP + view.top.code % NAMED_JOKERS] = 1
        row[_DEMANDS[effect.rank or effect.suit]] = 1
        if view.phase:
            row[_PHASES[view.phase]] = 1
        sizes, waits = view.hand_sizes, view.waits
        numbers = (
            *(effect.draw, effect.wait, effect.whos_next < 0, view.demand_turns),
            *(len(view.played), view.stock_size),
            *sizes[seat:],
            *sizes[:seat],
            *waits[seat:],
            *waits[:seat],
        )
        if max(numbers) > LARGEST_FEATURE:
            numbers = tuple(min(number, LARGEST_FEATURE) for number in numbers)
        row.extend(numbers)
        return row

    def player(self, choose: Callable[[View], str]) -> StepwiseStrategy:
        return Policy(choose)


class Policy(StepwiseStrategy):
    """A trained policy, seated as an ordinary strategy."""

    def __init__(self, choose: Callable[[View], str]) -> None:
        self._choose = choose

    def choose(self, view: View) -> Action:
        return parse_action(self._choose(view))
