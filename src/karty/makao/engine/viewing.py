"""From a game to one seat's view of it, and from a view back to a game."""

from collections.abc import Sequence

from karty.core.streams import Shuffler, Stream
from karty.makao.cards.card import Card
from karty.makao.cards.pack import pack_for
from karty.makao.engine.board import Board
from karty.makao.engine.flow import Flow
from karty.makao.engine.history import History
from karty.makao.engine.view import COUNTERS, View

_PUBLIC = (*COUNTERS, "catchable", "out")
"""What every seat is shown just as the flow holds it."""
_OF_THE_TURN = ("phase", "played", "drawn")
"""What only the seat on turn is shown."""


def view_of(flow: Flow, seat: int | None, rng: Stream) -> View:
    """Only what is named here gets into a view, so a secret cannot slip in."""
    board = flow.board
    on_turn = None if flow.is_over else flow.seat
    shown = _PUBLIC + _OF_THE_TURN if seat is not None and seat == on_turn else _PUBLIC
    return View(
        seat=seat,
        hand=() if seat is None else tuple(board.hands[seat]),
        top=board.top,
        effect=flow.effect.copy(),
        hand_sizes=tuple(map(len, board.hands)),
        waits=tuple(flow.waits),
        stock_size=len(board.stock),
        pile=tuple(board.pile),
        past=History(board.events),
        rules=flow.rules,
        rng=rng,
        turn=on_turn,
        **{name: getattr(flow, name) for name in shown},
    )


def flow_behind(
    view: View, hands: Sequence[list[Card]], stock: list[Card], shuffler: Shuffler
) -> Flow:
    """The game that gives the seat on turn this view, if the hidden cards lie so."""
    assert view.seat is not None
    all_hands = [list(view.hand) if seat == view.seat else hand for seat, hand in enumerate(hands)]
    board = Board(pack_for(view.rules), shuffler, all_hands, stock, list(view.pile))
    board.events += view.history
    flow = Flow(board, view.seat, view.effect.copy(), list(view.waits))
    for name in _PUBLIC + _OF_THE_TURN:
        setattr(flow, name, getattr(view, name))
    return flow
