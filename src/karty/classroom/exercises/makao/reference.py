"""This module offers karty's own Makao through the exercise's interface, to give right answers."""

from collections.abc import Callable, Sequence
from types import SimpleNamespace
from typing import Any, Self

from karty.classroom.exercises.makao.evaluation import ALL_CARDS, CARDS_BY_NAME, Evaluator
from karty.makao import Card, Deck, Effect, Player, Rules, State, Strategy
from karty.makao.cards.pack import pack_for
from karty.makao.engine.board import Board
from karty.makao.engine.flow import Flow
from karty.makao.players.agent import Agent


class Reference:
    """A `Reference` solves the exercise under some rules, by handing all the work to the engine."""

    def __init__(self, rules: Rules) -> None:
        """Gather the interface's names for these rules."""
        self._pack = pack_for(rules)
        self.flow: Flow
        """The game that `play_game` played last, as far as it got."""

        class DeckUnderRules(Deck):
            """A `DeckUnderRules` generates its cards for the exercise's rules."""

            @classmethod
            def generate(cls, _: Rules | None = None) -> Self:
                return super().generate(rules)

        self.names: dict[str, Any] = {
            "Effect": Effect,
            "Deck": DeckUnderRules,
            "Strategy": Strategy,
            "Player": Player,
            "deal": self.deal,
            "play_game": self.play_game,
        }

    def evaluator(self) -> Evaluator:
        """Return an evaluator that runs trials on these classes."""
        evaluator = Evaluator(self.names)
        evaluator.prepare(f"{ALL_CARDS}; {CARDS_BY_NAME}")
        return evaluator

    def deal(self, players: Sequence[Player], stock: Deck, pile: Deck) -> None:
        """Deal the hands and turn up the first card, from the stock in its present order."""
        order = stock.give(stock.cards_left)

        def stack(cards: list[Card]) -> None:
            cards[:] = order

        board = Board.deal(self._pack, len(players), SimpleNamespace(shuffle=stack))
        for player, hand in zip(players, board.hands, strict=True):
            player.take(hand)
        pile.extend(board.pile)
        stock.extend(reversed(board.stock))

    def play_game(
        self,
        players: Sequence[Player],
        stock: Deck,
        pile: Deck,
        shuffle: Callable[[list[Any]], None],
    ) -> Player | None:
        """Play a game that has been dealt to its end, and return its winner, if it has one."""
        hands, shuffler = [each.hand.copy() for each in players], SimpleNamespace(shuffle=shuffle)
        self.flow = Flow.begin(Board(self._pack, shuffler, hands, list(stock), list(pile)[::-1]))
        state, agents = State(self.flow), list(map(Agent, players))
        while not state.is_over:
            state.apply_move(agents[state.seat].decide(state.view(state.seat)))
        for player, hand in zip(players, state.hands, strict=True):
            player.hand = hand
        scores = state.outcome().scores
        return players[scores.index(1)] if any(scores) else None
