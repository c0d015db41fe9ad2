"""An agent connects a `Player`, who deals in cards, to the engine, which deals in actions."""

from karty.makao.cards.card import Card
from karty.makao.engine.actions import ASKS, CATCHES, END, MAKAO_CALLS, PASS, PLAYS, Action, Play
from karty.makao.engine.turn import DEMAND, FURTHER, START, Turn
from karty.makao.engine.view import View, turn_of
from karty.makao.players.lazy_view import set_view
from karty.makao.players.player import Player
from karty.makao.players.stepwise import StepwiseStrategy, leaves_to_choose


class Agent:
    """An `Agent` shows a player's strategy the view, and turns the cards it plays into actions.

    It always says "makao" for the player, and before its move it catches any rival who forgot to.
    """

    def __init__(self, player: Player) -> None:
        """Set up an agent that asks this player for its moves on the engine's behalf."""
        self.player = player
        self.strategy = player.strategy

    def start_game(self) -> None:
        """Remove the last game's view from the strategy, and let it get ready for a new game."""
        vars(self.strategy).pop("view", None)
        self.strategy.start_game()

    def decide(self, view: View) -> list[Action]:
        """Return the seat's next move: a catch, or the player's choice with any "makao" added."""
        assert view.seat is not None
        for seat in view.catchable:
            if seat != view.seat:
                return [CATCHES[seat]]
        set_view(self.strategy, view)
        turn = turn_of(view)
        move = self.answer(turn)
        cards = sum(isinstance(action, Play) for action in move)
        return [*move, MAKAO_CALLS[view.seat]] if cards and turn.is_call_due(cards) else move

    def answer(self, turn: Turn) -> list[Action]:
        """Ask the player the question for this phase of the turn, and return the actions chosen."""
        player, effect = self.player, turn.effect
        player.hand = list(turn.hand)
        if turn.phase is DEMAND:
            return [ASKS[player.demand(turn.top)]]
        if turn.phase is FURTHER:
            return self._finish_move(turn)
        if turn.drawn is not None:
            return actions_for(player.play_drawn(turn.drawn, turn.top, effect), turn)
        return actions_for(player.play(turn.top, effect), turn)

    def hook(self, view: View) -> str:
        """Return the name of the strategy's method that decides in this view, for error reports."""
        hook = "best_move" if view.drawn is None else "play_drawn"
        if view.phase is DEMAND:
            hook = "ask_rank" if view.top.asks_rank else "ask_suit"
        return "choose" if leaves_to_choose(self.strategy, hook) else hook

    def _finish_move(self, turn: Turn) -> list[Action]:
        """Return the rest of a move that someone else began.

        Only a `StepwiseStrategy` can be asked for that. For any other, the move ends, or gets the
        third card that no-pairs requires.
        """
        if isinstance(self.strategy, StepwiseStrategy):
            return self.strategy.plan_move()
        return turn.legal_actions()[-1:]


def actions_for(cards: list[Card], turn: Turn) -> list[Action]:
    """Return the actions that play these cards and make their demand.

    If `cards` is empty, the one action is `pass` at the start of a turn, and `end` later in it.
    """
    if not cards:
        return [PASS if turn.phase is START else END]
    actions: list[Action] = [PLAYS[card.code] for card in cards]
    if cards[-1].demands and len(cards) < len(turn.hand):
        actions.append(ASKS[cards[-1].demand])
    return actions
