"""The expert's search, open to users."""

from typing import TYPE_CHECKING

from karty.core.errors import InputError, whole_number
from karty.core.match import Estimate
from karty.makao.actions import Action
from karty.makao.sampling import check_on_turn, whole_move
from karty.makao.view import View

if TYPE_CHECKING:
    from karty.makao.kernel.search import Search

PLAY_OUTS = range(1, 10**7 + 1)
_MOST_DEALS_TO_COMPLETE = 200


def analyse(view: View, play_outs: int = 20_000) -> list[Estimate]:
    """Each legal action's chance to win and its standard error, best first.

    The actions share the `play_outs`. Once a seat is out, to win is to be the next one out.
    """
    search = search_from(view)
    actions = view.legal_actions()
    budget = whole_number("The number of play-outs", play_outs, PLAY_OUTS[0], PLAY_OUTS[-1])
    deals = max(1, budget // len(actions))

    def go_on(later: View) -> Action:
        further = later.legal_actions()
        share = max(1, min(_MOST_DEALS_TO_COMPLETE, deals // len(further)))
        wins = search_from(later).wins(further, share)
        return further[wins.index(max(wins))]

    estimates = [
        Estimate.counted(action, tuple(whole_move(view, action, go_on)), won, deals)
        for action, won in zip(actions, search.wins(actions, deals), strict=True)
    ]
    return sorted(estimates, key=lambda estimate: -estimate.chance)


def search_from(view: View) -> "Search":
    """The compiled search of a position. Numba is loaded here, on first use."""
    check_on_turn(view)
    if code := view.rules.custom_code():
        raise InputError(f"Search runs on the compiled engine, which cannot play {code}.")
    from karty.makao.kernel.search import Search

    return Search(view)
