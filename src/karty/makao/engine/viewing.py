"""This module makes one seat's view of a game, and builds a game back from a view."""

from collections.abc import Sequence

from karty.core.streams import Shuffler, Stream
from karty.makao.cards.card import Card
from karty.makao.cards.pack import pack_for
from karty.makao.engine.board import Board
from karty.makao.engine.flow import Flow
from karty.makao.engine.history import History
from karty.makao.engine.view import COUNTERS, View

_PUBLIC = (*COUNTERS, "catchable", "out")
"""The fields of `Flow` that are copied into every seat's view."""
_ON_TURN_ONLY = ("phase", "played", "drawn")
"""The fields of `Flow` that are copied only into the view of the seat on turn."""


def view_of(flow: Flow, seat: int | None, rng: Stream) -> View:
    """Return all that this seat may know of the game. None gives a spectator's view.

    Only what is named here gets into a view, so a secret cannot slip in.
    """
    board = flow.board
    on_turn = None if flow.is_over else flow.seat
    shown = _PUBLIC + _ON_TURN_ONLY if seat is not None and seat == on_turn else _PUBLIC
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


def flow_from_view(
    view: View, hands: Sequence[list[Card]], stock: list[Card], shuffler: Shuffler
) -> Flow:
    """Return a game that matches this view, with the hidden cards given by `hands` and `stock`.

    The view must be that of the seat on turn. Its own hand is taken from the view.
    """
    assert view.seat is not None
    all_hands = [list(view.hand) if seat == view.seat else hand for seat, hand in enumerate(hands)]
    board = Board(pack_for(view.rules), shuffler, all_hands, stock, list(view.pile))
    board.events += view.history
    flow = Flow(board, view.seat, view.effect.copy(), list(view.waits))
    for name in _PUBLIC + _ON_TURN_ONLY:
        setattr(flow, name, getattr(view, name))
    return flow
