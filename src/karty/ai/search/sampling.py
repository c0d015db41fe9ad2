"""This module samples full states that agree with a view, for strategies that look ahead."""

from karty.ai.search.belief import deal_hidden, hidden_pools
from karty.core.positions import check_on_turn
from karty.core.streams import MAX_SEED, Stream
from karty.makao.cards.pack import pack_for
from karty.makao.engine.state import State
from karty.makao.engine.view import View
from karty.makao.engine.viewing import flow_from_view


def sample_state(view: View) -> State:
    """Return a full state, drawn with `view.rng`, that agrees with all that the seat has seen."""
    check_on_turn(view, View)
    hands, stock = deal_hidden(hidden_pools(view), len(view.hand_sizes), view.rng)
    by_code = pack_for(view.rules).by_code
    held = [[by_code[code] for code in hand] for hand in hands]
    shuffler = Stream(view.rng.randrange(MAX_SEED))
    return State(flow_from_view(view, held, [by_code[code] for code in stock], shuffler))
