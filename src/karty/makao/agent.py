"""Seats a `Player` at a game: shows it the view, and turns its cards into actions."""

from karty.makao.actions import ASKS, CATCHES, END, PASS, PLAYS, SAYS, Action
from karty.makao.card import Card
from karty.makao.human import Human
from karty.makao.player import Player
from karty.makao.turn import DEMAND, DRAWN, START
from karty.makao.view import View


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
        player, phase = self.player, view.phase
        player.hand = list(view.hand)
        self.strategy.__dict__["view"] = view  # A frozen dataclass would refuse `setattr`.
        if phase is START:
            cards = player.play(view.top, view.effect)
            if len(cards) == 1 and len(view.hand) != 2 and not cards[0].demands:
                return [PLAYS[cards[0].code]]  # Most moves: nothing to ask or to say.
            return _actions(cards, view) if cards else [PASS]
        if phase is DRAWN:
            assert view.drawn is not None
            cards = player.play_drawn(view.drawn, view.top, view.effect)
            return _actions(cards, view) if cards else [END]
        if phase is DEMAND:
            return [ASKS[player.demand(view.top)]]
        # A turn that someone else began: stop, or add the third card that no-pairs calls for.
        return view.legal_actions()[-1:]

    def hook(self, view: View) -> str:
        if view.phase is DEMAND:
            return "ask_rank" if None in view.top.demands else "ask_suit"
        return "play_drawn" if view.phase is DRAWN else "best_move"


class PersonsAgent(Agent):
    """Does nothing for a person, who must remember to say "makao" and to catch."""

    strategy: Human

    def decide(self, view: View) -> list[Action]:
        return self.strategy.decide(view)


def agent_for(player: Player) -> Agent:
    return PersonsAgent(player) if isinstance(player.strategy, Human) else Agent(player)


def _actions(cards: list[Card], view: View) -> list[Action]:
    actions: list[Action] = []
    for card in cards:
        actions.append(PLAYS[card.code])
    left = len(view.hand) - len(cards)
    if left and card.demands:
        actions.append(ASKS[card.demand])
    if left == 1:
        assert view.seat is not None
        actions.append(SAYS[view.seat])
    return actions
