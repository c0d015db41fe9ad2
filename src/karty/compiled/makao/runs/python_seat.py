"""This module seats a user's Python strategy at a compiled table, and calls it only to decide."""

from typing import Any

from karty.compiled.makao.game.compile_rules import mask_of
from karty.compiled.makao.game.layout import ACTION_NUMBERS, PASS
from karty.compiled.makao.runs.batch_loop import HAND, HAS_EFFECT, TOP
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
    """A `PythonSeat` puts the kernel's questions to one strategy, and returns action numbers.

    On the fast path, a pass or cards of one rank go straight to the kernel, which knows what fits.
    Any other answer is handled as on the Python engine: by the `Player`, and then the `Turn`'s
    check.
    """

    def __init__(
        self, strategy: Strategy, pack: Pack, run: SharedRecord, reader: GameReader
    ) -> None:
        """Connect a Python strategy to `run`, the record in which the kernel asks its questions.

        `reader` builds the strategy's views. The kernel may answer in place of `ask_rank`,
        `ask_suit` and `play_drawn` where the strategy does not override them.
        """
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
            if not (card.asks_rank and self._overrides("ask_rank"))
            and not (card.asks_suit and self._overrides("ask_suit"))
        ]
        self._plain_plays = {id(card): card.code for card in plain}
        """The code of each card that needs no name or demand from the strategy, by its `id`."""
        self.usual_demands = mask_of(plain)
        self.plays_drawn = 0 if self._overrides("play_drawn") else self.usual_demands
        self._may_use_fast_path = self._uses_fast_path = has_lazy_view(strategy)

    def start_game(self, seat: int, *, is_last: bool) -> None:
        """Prepare for a new game in this seat, and decide whether it can use the fast path.

        The last game of a batch sets every view, so that the strategy is left with one, as it is
        after a `Game`.
        """
        self._attributes = vars(self._strategy)
        self._seat, self._uses_fast_path = seat, True
        if is_last or self._has_own_hook() or not self._may_use_fast_path:
            self._leave_fast_path()

    def open_turn(self, question_end: int) -> int:
        """Ask the strategy for its move at the start of a turn, and return the first action.

        `question_end` is the length in bytes of the kernel's question, which ends with the hand.
        """
        if not self._uses_fast_path:
            return self.answer()
        question, cards, attributes = self._question, self._cards, self._attributes
        attributes.pop("view", None)
        effect = self._reader.effect() if question[HAS_EFFECT] else Effect()
        codes = question[HAND:question_end]
        move: Any = self._strategy.best_move(
            [cards[code] for code in codes], effect, cards[question[TOP]]
        )
        if attributes and self._has_own_hook():
            self._leave_fast_path()
            return self._carry_out(move)
        if type(move) is not list:
            return self._carry_out(move)
        if not move:
            return PASS
        if len(move) == 1 and (action := self._plain_plays.get(id(move[0]))) is not None:
            return action
        if self._is_one_rank(move, codes):
            return self._play_rank(move, codes)
        return self._carry_out(move)

    def answer(self) -> int:
        """Ask the strategy any question by way of a full view, and return its first action."""
        view = self._reader.view()
        set_view(self._strategy, view)
        turn = turn_of(view)
        return self._check_and_submit(self.agent.answer(turn), turn)

    def _is_one_rank(self, move: list[Any], hand: bytearray) -> bool:
        """Return whether the move is distinct held cards of one rank that may go together.

        A move with a joker never is.
        """
        codes = {self._face_codes.get(id(card), JOKER) for card in move}
        if JOKER in codes or len(codes) < len(move) or not codes.issubset(hand):
            return False
        return len(move) == 1 or (
            self._allows_any_number and len({card.rank for card in move}) == 1
        )

    def _play_rank(self, move: list[Card], hand: bytearray) -> int:
        """Submit a move of one rank, with the strategy's demand if one is needed.

        Return the move's first action.
        """
        actions = [card.code for card in move]
        if id(move[-1]) not in self._plain_plays and len(move) < len(hand):
            player = self.agent.player
            player.hand = [self._cards[code] for code in hand]
            for code in actions:
                del player.hand[hand.index(code)], hand[hand.index(code)]
            actions.append(ACTION_NUMBERS[ASKS[player.demand(move[-1])]])
        return self._submit(actions)

    def _carry_out(self, move: object) -> int:
        """Handle any answer of `best_move` as the Python engine does. Return its first action."""
        turn, player = turn_of(self._reader.view()), self.agent.player
        player.hand = list(turn.hand)
        cards = player.carry_out(move, turn.top, turn.effect)
        if isinstance(move, Strategy):
            self._may_use_fast_path = False
            self._leave_fast_path()
        return self._check_and_submit(actions_for(cards, turn), turn)

    def _check_and_submit(self, actions: list[Action], turn: Turn) -> int:
        """Check that a move is legal, submit it to the kernel, and return its first action."""
        if isinstance(actions[0], Play):
            turn.check_move(actions)
        else:
            turn.check(actions[0])
        return self._submit([ACTION_NUMBERS[action] for action in actions])

    def _submit(self, actions: list[int]) -> int:
        """Store a move's actions in the kernel's table, and return the first one.

        The caller passes that action to the kernel, which then reads the others from the table.
        """
        self._move[: len(actions)] = bytes(actions)
        self._move_bounds[0], self._move_bounds[1] = 1, len(actions)
        return actions[0]

    def _leave_fast_path(self) -> None:
        """Have the strategy asked every question for the rest of this game, with a full view."""
        self._uses_fast_path = False
        seat = self._table["seats"][self._seat]
        seat["usual_demands"] = seat["plays_drawn"] = 0

    def _has_own_hook(self) -> bool:
        """Return whether the strategy has set on itself a hook that the kernel would answer."""
        return not _HOOKS_WITH_DEFAULTS.isdisjoint(self._attributes)

    def _overrides(self, hook: str) -> bool:
        """Return whether the strategy's class overrides this method of `Strategy`."""
        return getattr(type(self._strategy), hook) is not getattr(Strategy, hook)
