"""A person at the Makao table."""

from collections.abc import Callable, Sequence

from karty.core.cards import Rank, Suit
from karty.core.match import Estimate
from karty.core.streams import Stream
from karty.makao.cards.card import Card
from karty.makao.cards.effect import Demand, Effect
from karty.makao.cards.pack import pack_for
from karty.makao.console.help import makao_help
from karty.makao.console.narration import PlainMakaoScreen
from karty.makao.console.questions import Question
from karty.makao.engine.actions import Action, Ask, Play, SayMakao
from karty.makao.engine.history import History
from karty.makao.engine.turn import DEMAND, DRAWN, START, Phase
from karty.makao.engine.view import View
from karty.makao.players.agent import Agent
from karty.makao.players.player import Player
from karty.makao.players.strategy import Strategy
from karty.makao.rules import DEFAULT_RULES
from karty.text.dialogue import Dialogue, Screen, hint_text


class KeyboardStrategy(Strategy):
    """A person at the keyboard.

    It asks by plain `input`, or through the `screen` that it is given. In a `Game` the person must
    say "makao", and may catch others; the hooks serve a game loop written by hand.
    """

    adviser: Callable[[View], Sequence[Estimate]] | None = None
    """The function that ranks the moves for a hint. `karty.makao.Human` has one."""
    _screen: Screen | None = None
    _demand: Ask | None = None
    """Typed ahead of its time, on one line with the cards or with "makao"."""
    _rules = DEFAULT_RULES
    """Those of the last question, for a hook that is given no cards."""

    def __init__(self, screen: Screen | None = None) -> None:
        self._screen = screen

    def decide(self, view: View) -> list[Action]:
        """The person's move, for `State.apply_move`."""
        ahead, self._demand, self._rules = self._demand, None, view.rules
        if ahead and view.phase is DEMAND:
            return [ahead]
        screen = self._screen = self._screen or PlainMakaoScreen()
        screen.show(view)
        is_alone = len(view.hand_sizes) == 1  # A hook's view leaves nothing to search.
        advise = None if is_alone else self.adviser
        dialogue = Dialogue(
            screen,
            help=lambda: makao_help(view.rules, screen.words),
            hint=(lambda: hint_text(screen.words, "makao", advise(view))) if advise else None,
            rules=view.rules,
        )
        move = Question(view, dialogue).ask()
        if isinstance(move[0], SayMakao) and isinstance(move[-1], Ask):
            self._demand = move[-1]
            return move[:1]
        return move

    def best_move(self, cards: list[Card], effect: Effect, top: Card) -> list[Card]:
        return self._cards(_lone_view(cards, effect, top, START))

    def play_drawn(self, card: Card, effect: Effect, top: Card) -> bool | Card:
        played = self._cards(_lone_view([card], effect, top, DRAWN)._replace(drawn=card))
        return played[0] if played else False

    def ask_rank(self, cards: list[Card]) -> Rank | None:
        demand = self._demand_with(lambda card: card.asks_rank, cards)
        return demand if isinstance(demand, Rank) else None

    def ask_suit(self, cards: list[Card]) -> Suit:
        return Suit(str(self._demand_with(lambda card: card.asks_suit, cards)))

    def start_game(self) -> None:
        self._demand = None

    def _cards(self, view: View) -> list[Card]:
        move = self.decide(view)
        self._demand = next((action for action in move if isinstance(action, Ask)), None)
        by_code = pack_for(view.rules).by_code
        return [by_code[action.code] for action in move if isinstance(action, Play)]

    def _demand_with(self, asks: Callable[[Card], bool], cards: list[Card]) -> Demand:
        """A hook is not told which card demands, so any card that asks the same will do."""
        rules = cards[0].rules if cards else self._rules
        top = next(filter(asks, (*pack_for(rules).faces, *pack_for(DEFAULT_RULES).faces)))
        (ask,) = self.decide(_lone_view(cards, Effect(), top, DEMAND))
        assert isinstance(ask, Ask)
        return ask.demand


def _lone_view(cards: Sequence[Card], effect: Effect, top: Card, phase: Phase) -> View:
    """The little that a hook is told, as a view of a table with one seat."""
    return View(
        seat=0,
        hand=tuple(cards),
        top=top,
        effect=effect,
        hand_sizes=(len(cards),),
        waits=(0,),
        stock_size=0,
        pile=(top,),
        past=History([]),
        rules=cards[0].rules if cards else top.rules,
        rng=Stream(0),
        turn=0,
        phase=phase,
    )


class PersonsAgent(Agent):
    """Does nothing for a person, who must remember to say "makao" and to catch."""

    strategy: KeyboardStrategy

    def decide(self, view: View) -> list[Action]:
        return self.strategy.decide(view)


def agent_for(player: Player) -> Agent:
    return PersonsAgent(player) if isinstance(player.strategy, KeyboardStrategy) else Agent(player)
