"""Seats a `Player` at a game: shows it the view, and turns its cards into actions."""

from karty.makao.cards.card import Card
from karty.makao.engine.actions import ASKS, CATCHES, END, PASS, PLAYS, SAYS, Action
from karty.makao.engine.turn import DEMAND, DRAWN, START
from karty.makao.engine.view import View
from karty.makao.players.player import Player


class Agent:
    """A bot: it catches before its own move, and always says "makao"."""

    def __init__(self, player: Player) -> None:
        self.player = player
        self.strategy = player.strategy

    def start_game(self) -> None:
        vars(self.strategy).pop("view", None)
        self.strategy.start_game()

    def decide(self, view: View) -> list[Action]:
        for seat in view.catchable:
            if seat != view.seat:
                return [CATCHES[seat]]
        player = self.player
        # Through `__dict__`, since a frozen dataclass would refuse `setattr`.
        player.hand, self.strategy.__dict__["view"] = list(view.hand), view
        if view.phase is START:
            return _actions(player.play(view.top, view.effect), view) or [PASS]
        if view.drawn is not None:
            return _actions(player.play_drawn(view.drawn, view.top, view.effect), view) or [END]
        if view.phase is DEMAND:
            return [ASKS[player.demand(view.top)]]
        # A turn that someone else began: stop, or add the third card that no-pairs calls for.
        return view.legal_actions()[-1:]

    def hook(self, view: View) -> str:
        if view.phase is DEMAND:
            return "ask_rank" if None in view.top.demands else "ask_suit"
        return "play_drawn" if view.phase is DRAWN else "best_move"


def _actions(cards: list[Card], view: View) -> list[Action]:
    actions: list[Action] = [PLAYS[card.code] for card in cards]
    left = len(view.hand) - len(cards)
    if cards and left and cards[-1].demands:
        actions.append(ASKS[cards[-1].demand])
    if cards and left == 1:
        assert view.seat is not None
        actions.append(SAYS[view.seat])
    return actions
