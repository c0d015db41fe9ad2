"""This module offers users the Monte Carlo search of `expert`, as the function `analyse`."""

from typing import TYPE_CHECKING

from karty.ai.search.going_out import with_wins_first
from karty.ai.search.sampling import check_on_turn
from karty.compiled.makao.limits import check_compilable
from karty.core.errors import whole_number
from karty.core.match import Estimate
from karty.makao.engine.actions import ASKS, END, PLAYS, Action
from karty.makao.engine.turn import DEMAND
from karty.makao.engine.view import View
from karty.makao.players.heuristic import HeuristicStrategy
from karty.makao.players.stepwise import whole_move

if TYPE_CHECKING:
    from karty.ai.search.play_outs import PlayOuts

PLAY_OUTS = range(1, 10**7 + 1)
"""The allowed numbers of play-outs for one search."""


def analyse(view: View, play_outs: int = 20_000) -> list[Estimate]:
    """Return each legal action's estimated chance to win and its standard error, best first.

    The `play_outs` are divided equally among the actions. If a seat has already gone out, winning
    means being the next seat to go out.
    """
    search = search_from(view)
    actions = view.legal_actions()
    budget = whole_number("The number of play-outs", play_outs, PLAY_OUTS[0], PLAY_OUTS[-1])
    deals = max(1, budget // len(actions))
    estimates = [
        Estimate.from_wins(action, tuple(whole_move(view, action, _next_action)), won, deals)
        for action, won in zip(actions, search.wins(actions, deals), strict=True)
    ]
    return with_wins_first(view, sorted(estimates, key=lambda estimate: -estimate.chance))


def _next_action(view: View) -> Action:
    """Return the action with which `heuristic` continues a move, as it does in the play-outs."""
    strategy, hand = HeuristicStrategy(), list(view.hand)
    strategy.view = view
    if view.phase is DEMAND:
        return ASKS[strategy.ask_rank(hand) if view.top.asks_rank else strategy.ask_suit(hand)]
    further = strategy.complete_move(list(view.played), hand, view.effect, view.top)[
        len(view.played) :
    ]
    return PLAYS[further[0].code] if further else END


def search_from(view: View) -> "PlayOuts":
    """Return a `PlayOuts` that searches from this position. The first call loads Numba."""
    check_on_turn(view)
    check_compilable(view.rules, "Search")
    from karty.ai.search.play_outs import PlayOuts

    return PlayOuts(view)
