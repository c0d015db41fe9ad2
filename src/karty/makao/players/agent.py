"""Seats a `Player` at a game: shows it the view, and turns its cards into actions."""

from karty.makao.cards.card import Card
from karty.makao.engine.actions import ASKS, CATCHES, END, PASS, PLAYS, SAYS, Action, Play
from karty.makao.engine.turn import DEMAND, FURTHER, START, Turn
from karty.makao.engine.view import View, turn_of
from karty.makao.players.lazy_view import set_view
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
        assert view.seat is not None
        for seat in view.catchable:
            if seat != view.seat:
                return [CATCHES[seat]]
        set_view(self.strategy, view)
        turn = turn_of(view)
        move = self.answer(turn)
        cards = sum(isinstance(action, Play) for action in move)
        return [*move, SAYS[view.seat]] if cards and turn.is_call_due(cards) else move

    def answer(self, turn: Turn) -> list[Action]:
        """Ask the player's hook for this phase of the turn."""
        player, effect = self.player, turn.effect.copy()
        player.hand = list(turn.hand)
        if turn.phase is DEMAND:
            return [ASKS[player.demand(turn.top)]]
        if turn.phase is FURTHER:
            # Someone else began this turn: stop, or add the third card that no-pairs calls for.
            return turn.legal_actions()[-1:]
        if turn.drawn is not None:
            return actions_for(player.play_drawn(turn.drawn, turn.top, effect), turn)
        return actions_for(player.play(turn.top, effect), turn)

    def hook(self, view: View) -> str:
        if view.phase is DEMAND:
            return "ask_rank" if view.top.asks_rank else "ask_suit"
        return "best_move" if view.drawn is None else "play_drawn"


def actions_for(cards: list[Card], turn: Turn) -> list[Action]:
    """The cards that a player gave, with the demand that the last one carries."""
    if not cards:
        return [PASS if turn.phase is START else END]
    actions: list[Action] = [PLAYS[card.code] for card in cards]
    if cards[-1].demands and len(cards) < len(turn.hand):
        actions.append(ASKS[cards[-1].demand])
    return actions
