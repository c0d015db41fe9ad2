"""The expert's search, open to users."""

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


def analyse(view: View, play_outs: int = 20_000) -> list[Estimate]:
    """Each legal action's chance to win and its standard error, best first.

    The actions share the `play_outs`. Once a seat is out, to win is to be the next one out.
    """
    search = search_from(view)
    actions = view.legal_actions()
    budget = whole_number("The number of play-outs", play_outs, PLAY_OUTS[0], PLAY_OUTS[-1])
    deals = max(1, budget // len(actions))
    estimates = [
        Estimate.counted(action, tuple(whole_move(view, action, _go_on)), won, deals)
        for action, won in zip(actions, search.wins(actions, deals), strict=True)
    ]
    return with_wins_first(view, sorted(estimates, key=lambda estimate: -estimate.chance))


def _go_on(view: View) -> Action:
    """The next step of a turn, as the play-outs take it."""
    strategy, hand = HeuristicStrategy(), list(view.hand)
    strategy.view = view
    if view.phase is DEMAND:
        return ASKS[strategy.ask_rank(hand) if view.top.asks_rank else strategy.ask_suit(hand)]
    further = strategy.completed(list(view.played), hand, view.effect, view.top)[len(view.played) :]
    return PLAYS[further[0].code] if further else END


def search_from(view: View) -> "PlayOuts":
    """The compiled search of a position. Numba is loaded here, on first use."""
    check_on_turn(view)
    check_compilable(view.rules, "Search")
    from karty.ai.search.play_outs import PlayOuts

    return PlayOuts(view)
