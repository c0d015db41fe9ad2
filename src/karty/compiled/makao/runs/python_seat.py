"""A user's strategy at the kernel's table: its own code runs, and only to decide."""

from typing import Any

from karty.compiled.jit import Record
from karty.compiled.makao.game.compile_rules import mask_of
from karty.compiled.makao.game.layout import ACTION_NUMBERS, PASS
from karty.compiled.makao.runs.batch_loop import HAND, HAS_EFFECT, SEAT, TOP
from karty.compiled.makao.runs.views import GameReader
from karty.compiled.memory import SharedRecord
from karty.makao.cards.card import Card
from karty.makao.cards.codes import JOKER
from karty.makao.cards.effect import Effect
from karty.makao.cards.pack import Pack
from karty.makao.engine.actions import ASKS, Action, Play
from karty.makao.engine.turn import Turn
from karty.makao.engine.view import turn_of
from karty.makao.players.agent import Agent, actions_for
from karty.makao.players.lazy_view import has_lazy_view, set_view
from karty.makao.players.player import Player
from karty.makao.players.strategy import Strategy

_HOOKS_WITH_DEFAULTS = frozenset({"ask_rank", "ask_suit", "play_drawn"})


class PythonSeat:
    """Puts the kernel's questions to one strategy, and turns its answers into action numbers.

    A pass, or cards of one rank, go straight to the kernel, which knows what fits. All else takes
    the way that it does on the Python engine: through the `Player`, and the `Turn`'s check.
    """

    def __init__(
        self, strategy: Strategy, pack: Pack, run: SharedRecord, reader: GameReader
    ) -> None:
        self.agent = Agent(Player(type(strategy).__name__, strategy))
        self._strategy, self._attributes = strategy, vars(strategy)
        self._reader, self._cards = reader, pack.by_code
        self._question, self._table = run.bytes, run.fields["table"]
        self._move = memoryview(self._table["move"])
        self._move_bounds = memoryview(self._table["move_bounds"])
        self._allows_any_number = pack.rules.multiple == "any"
        self._face_codes = {id(card): card.code for card in pack.faces}
        plain = [
            card
            for card in pack.faces
            if not (card.asks_rank and self._has_own("ask_rank"))
            and not (card.asks_suit and self._has_own("ask_suit"))
        ]
        self._plain_plays = {id(card): card.code for card in plain}
        """By identity, the cards that need neither a name nor a demand from the strategy."""
        self.usual_demands = mask_of(plain)
        self.plays_drawn = 0 if self._has_own("play_drawn") else self.usual_demands
        self._can_be_quick = self._is_quick = has_lazy_view(strategy)

    def start_game(self, seat: int, *, is_last: bool) -> None:
        """The last game shows every view, so that the strategy is left with one, as in a `Game`."""
        self._attributes = vars(self._strategy)
        has_set_a_hook = not _HOOKS_WITH_DEFAULTS.isdisjoint(self._attributes)
        self._is_quick = self._can_be_quick and not (is_last or has_set_a_hook)
        if not self._is_quick:
            self._ask_everything(self._table["seats"][seat])

    def open_turn(self, question_end: int) -> int:
        """The first action of the strategy's turn."""
        if not self._is_quick:
            return self.answer()
        question, cards = self._question, self._cards
        self._attributes.pop("view", None)
        effect = self._reader.effect() if question[HAS_EFFECT] else Effect()
        codes = question[HAND:question_end]
        move: Any = self._strategy.best_move(
            [cards[code] for code in codes], effect, cards[question[TOP]]
        )
        if type(move) is not list:
            return self._carry_out(move, effect)
        if not move:
            return PASS
        if len(move) == 1 and (action := self._plain_plays.get(id(move[0]))) is not None:
            return action
        return (
            self._play_rank(move, codes)
            if self._is_one_rank(move, codes)
            else self._carry_out(move, effect)
        )

    def answer(self) -> int:
        """The first action of the answer to any question."""
        view = self._reader.view()
        set_view(self._strategy, view)
        turn = turn_of(view)
        return self._hand_in(self.agent.answer(turn), turn)

    def _is_one_rank(self, move: list[Any], hand: bytearray) -> bool:
        """Whether these are different cards of the hand, which may go together by their rank."""
        codes = {self._face_codes.get(id(card), JOKER) for card in move}
        if JOKER in codes or len(codes) < len(move) or not codes.issubset(hand):
            return False
        return len(move) == 1 or (
            self._allows_any_number and len({card.rank for card in move}) == 1
        )

    def _play_rank(self, move: list[Card], hand: bytearray) -> int:
        actions = [card.code for card in move]
        if id(move[-1]) not in self._plain_plays and len(move) < len(hand):
            player = self.agent.player
            player.hand = [self._cards[code] for code in hand]
            for code in actions:
                del player.hand[hand.index(code)], hand[hand.index(code)]
            actions.append(ACTION_NUMBERS[ASKS[player.demand(move[-1])]])
        return self._leave_with_kernel(actions)

    def _carry_out(self, move: object, effect: Effect) -> int:
        turn, player = turn_of(self._reader.view()), self.agent.player
        player.hand = list(turn.hand)
        cards = player.carry_out(move, turn.top, effect)
        if isinstance(move, Strategy):
            self._can_be_quick = self._is_quick = False
            self._ask_everything(self._table["seats"][self._question[SEAT]])
        return self._hand_in(actions_for(cards, turn), turn)

    def _hand_in(self, actions: list[Action], turn: Turn) -> int:
        """Check a move, and return its first action."""
        if isinstance(actions[0], Play):
            turn.check_move(actions)
        else:
            turn.check(actions[0])
        return self._leave_with_kernel([ACTION_NUMBERS[action] for action in actions])

    def _leave_with_kernel(self, actions: list[int]) -> int:
        """The first action goes as the answer, and the kernel takes the others from its table."""
        self._move[: len(actions)] = bytes(actions)
        self._move_bounds[0], self._move_bounds[1] = 1, len(actions)
        return actions[0]

    def _ask_everything(self, seat: Record) -> None:
        seat["usual_demands"] = seat["plays_drawn"] = 0

    def _has_own(self, hook: str) -> bool:
        return getattr(type(self._strategy), hook) is not getattr(Strategy, hook)
