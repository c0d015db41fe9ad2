"""Full states that agree with a view, for strategies that look ahead."""

from collections.abc import Callable, Sequence

from karty.core.errors import InputError, quoted
from karty.core.streams import MAX_SEED, Stream
from karty.makao.cards.pack import pack_for
from karty.makao.engine.actions import Action, Play
from karty.makao.engine.state import State
from karty.makao.engine.turn import DEMAND, FURTHER
from karty.makao.engine.view import View, turn_of
from karty.makao.engine.viewing import flow_behind
from karty.makao.search.belief import deal_hidden, hidden_pools


def sample_state(view: View) -> State:
    """One way for the game to stand, drawn with `view.rng` to agree with all the seat has seen."""
    check_on_turn(view)
    hands, stock = deal_hidden(hidden_pools(view), len(view.hand_sizes), view.rng)
    return _state_with(view, hands, stock, Stream(view.rng.randrange(MAX_SEED)))


def whole_move(view: View, first: Action, choose: Callable[[View], Action]) -> list[Action]:
    """`first`, and what `choose` then makes of each further step of the turn."""
    move = [first]
    if not isinstance(first, Play):
        turn_of(view).check(first)
    else:
        # Laying cards and making a demand touch no hidden card, so any will do.
        hands = [[0] * size for size in view.hand_sizes]
        state = _state_with(view, hands, [0] * view.stock_size, Stream(0))
        state.apply(first)
        while (later := state.view(view.seat, view.rng)).phase in (FURTHER, DEMAND):
            move.append(choose(later))
            state.apply(move[-1])
    return move


def check_on_turn(view: View) -> None:
    if not isinstance(view, View):
        raise InputError(f"Give a view, such as self.view or state.view(0), not {quoted(view)}.")
    if view.phase is None:
        raise InputError("This needs the view of the seat on turn, in a game that is not over.")


def _state_with(
    view: View, hidden_hands: Sequence[list[int]], stock: list[int], shuffler: Stream
) -> State:
    by_code = pack_for(view.rules).by_code
    hands = [[by_code[code] for code in hand] for hand in hidden_hands]
    return State(flow_behind(view, hands, [by_code[code] for code in stock], shuffler))
