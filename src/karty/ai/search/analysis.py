"""This module offers the Monte Carlo search of `expert`, for `analyse` and for `play_out`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from karty.ai.search.going_out import with_wins_first
from karty.core.errors import whole_number
from karty.core.match import Estimate
from karty.core.positions import check_on_turn
from karty.makao.engine.actions import ASKS, END, PLAYS, Action
from karty.makao.engine.turn import DEMAND
from karty.makao.engine.view import View
from karty.makao.players.heuristic import HeuristicStrategy
from karty.makao.players.random import RandomStrategy
from karty.makao.players.stepwise import whole_move
from karty.makao.players.strategy import Strategy

if TYPE_CHECKING:
    from karty.ai.search.play_outs import PlayOuts

PLAY_OUTS = range(1, 10**7 + 1)
"""The allowed numbers of play-outs for one search."""
_LONGEST_GAME = 10_000
"""The turns after which a user's play-out ends, however high `max_turns` is."""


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
    """Return the search of `expert` from this position, in which `heuristic` plays for the seat.

    Nothing is known of the rivals, so they play at random in even deals, and well in odd ones.
    """
    from karty.ai.search.play_outs import PlayOuts  # This loads Numba.

    check_on_turn(view, View)
    seats, well, blindly = range(len(view.hand_sizes)), HeuristicStrategy(), RandomStrategy()
    against_random = [well if seat == view.seat else blindly for seat in seats]
    return PlayOuts(view, against_random, [well] * len(seats))


def share_won(view: View, action: Action, games: int, players: Sequence[Strategy]) -> float:
    """Return the share of `games` games that the view's seat wins after this legal action.

    `players` holds a compiled player for each seat. Each call with this view meets the same deals.
    """
    from karty.ai.search.play_outs import PlayOuts  # This loads Numba.

    repeatable = view._replace(rng=view.rng.branch(view.key))
    search = PlayOuts(repeatable, players, turns=_LONGEST_GAME)
    return search.wins([action], games)[0] / games
