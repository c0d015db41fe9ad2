"""This module seats a person at the Makao table, as a strategy that asks at the keyboard."""

from collections.abc import Callable, Sequence

from karty.core.cards import Rank, Suit
from karty.core.match import Hint
from karty.core.streams import Stream
from karty.makao.cards.card import Card
from karty.makao.cards.effect import Demand, Effect
from karty.makao.cards.pack import pack_for
from karty.makao.console.help import makao_help
from karty.makao.console.narration import PlainMakaoScreen
from karty.makao.console.questions import MovePrompt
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
    """A `KeyboardStrategy` asks a person at the keyboard for each decision.

    It asks by plain `input`, or through the `screen` that it is given. A `Game` calls `decide`, so
    the person must say "makao" and may catch others. `best_move` and the other methods of
    `Strategy` are there for a game loop that a user writes.
    """

    adviser: Callable[[View], Hint] | None = None
    """The function that works out a hint. `karty.makao.Human` has one."""
    _screen: Screen | None = None
    _early_demand: Ask | None = None
    """A demand that was typed early, with the cards or with "makao", and is not yet made."""
    _rules = DEFAULT_RULES
    """The rules of the last question, for when `ask_rank` or `ask_suit` is given no cards."""

    def __init__(self, screen: Screen | None = None) -> None:
        """Set up a person's seat that talks through `screen`, or else by `print` and `input`."""
        self._screen = screen

    def decide(self, view: View) -> list[Action]:
        """Show the table, ask the person for a move, and return it for `State.apply_move`."""
        early, self._early_demand, self._rules = self._early_demand, None, view.rules
        if early and view.phase is DEMAND:
            return [early]
        screen = self._screen = self._screen or PlainMakaoScreen()
        screen.show(view)
        is_alone = len(view.hand_sizes) == 1  # A `_one_seat_view` shows too little for a hint.
        advise = None if is_alone else self.adviser
        heading = "makao.hint.heading_next" if view.out else "makao.hint.heading"
        dialogue = Dialogue(
            screen,
            help=lambda: makao_help(view.rules, screen.words),
            hint=(lambda: hint_text(screen.words, heading, advise(view))) if advise else None,
            rules=view.rules,
        )
        move = MovePrompt(view, dialogue).ask()
        if isinstance(move[0], SayMakao) and isinstance(move[-1], Ask):
            self._early_demand = move[-1]
            return move[:1]
        return move

    def best_move(self, cards: list[Card], effect: Effect, top: Card) -> list[Card]:
        """Ask the person which cards to play, and return them, or `[]` for a pass."""
        return self._ask_for_cards(_one_seat_view(cards, effect, top, START))

    def play_drawn(self, card: Card, effect: Effect, top: Card) -> bool | Card:
        """Ask the person whether to play the card just drawn. Return it if so, or else False."""
        played = self._ask_for_cards(
            _one_seat_view([card], effect, top, DRAWN)._replace(drawn=card)
        )
        return played[0] if played else False

    def ask_rank(self, cards: list[Card]) -> Rank | None:
        """Return the rank that the person demands, or None. Ask unless it was already typed."""
        demand = self._ask_for_demand(lambda card: card.asks_rank, cards)
        return demand if isinstance(demand, Rank) else None

    def ask_suit(self, cards: list[Card]) -> Suit:
        """Return the suit that the person demands. Ask unless it was already typed."""
        return Suit(str(self._ask_for_demand(lambda card: card.asks_suit, cards)))

    def start_game(self) -> None:
        """Forget any demand that was typed in the last game and never made."""
        self._early_demand = None

    def _ask_for_cards(self, view: View) -> list[Card]:
        """Ask the person for a move, return its cards, and keep any demand typed with them."""
        move = self.decide(view)
        self._early_demand = next((action for action in move if isinstance(action, Ask)), None)
        by_code = pack_for(view.rules).by_code
        return [by_code[action.code] for action in move if isinstance(action, Play)]

    def _ask_for_demand(self, asks: Callable[[Card], bool], cards: list[Card]) -> Demand:
        """Return the person's demand, asking for it unless it was typed with the cards.

        `ask_rank` and `ask_suit` are not given the card that demands, so any card that passes the
        test `asks` stands in for it.
        """
        rules = cards[0].rules if cards else self._rules
        top = next(filter(asks, (*pack_for(rules).faces, *pack_for(DEFAULT_RULES).faces)))
        (ask,) = self.decide(_one_seat_view(cards, Effect(), top, DEMAND))
        assert isinstance(ask, Ask)
        return ask.demand


def _one_seat_view(cards: Sequence[Card], effect: Effect, top: Card, phase: Phase) -> View:
    """Return a view of a table with one seat, built from the arguments of a `Strategy` method."""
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


class KeyboardAgent(Agent):
    """This agent passes on a person's moves as they are typed.

    A person says "makao" and catches others for themselves, so it does neither.
    """

    strategy: KeyboardStrategy

    def decide(self, view: View) -> list[Action]:
        """Ask the person at the keyboard for a move, and return it unchanged."""
        return self.strategy.decide(view)


def agent_for(player: Player) -> Agent:
    """Return the agent that seats this player: one kind for a person, and another for a bot."""
    return KeyboardAgent(player) if isinstance(player.strategy, KeyboardStrategy) else Agent(player)
