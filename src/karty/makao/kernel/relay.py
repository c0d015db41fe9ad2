"""A game on the kernel whose seats are all outside it: questions and moves pass as plain data.

A question is what `Wire.encode` would give. A move is text from a process that is not trusted, so
each step of it is checked. Only a move as the bots' `Agent` writes it is taken.
"""

from functools import lru_cache
from typing import Any, NamedTuple

from karty.core.errors import IllegalMoveError, NotationError
from karty.core.kernel.memory import SharedRecord
from karty.core.match import Outcome, places_by
from karty.makao.engine.actions import TURN_ACTIONS, Play, parse_action
from karty.makao.engine.turn import Move
from karty.makao.kernel.game import layout
from karty.makao.kernel.game.compile_rules import compile_rules
from karty.makao.kernel.game.layout import ACTION_NUMBERS, END, NO_ACTION, PASS
from karty.makao.kernel.runs import run
from karty.makao.kernel.runs.traced import TracedGame, place_of
from karty.makao.kernel.seats import table
from karty.makao.rules import Rules
from karty.text.words import refusal

_UNUSUAL = "common.refusal.one_move"
_SEAT, _PHASE, _TOP, _SIZES, _PLAYABLE, _JOKER_NAMES = map(
    place_of, ("seat", "phase", "top", "sizes", "playable", "joker_names")
)


class _Plan(NamedTuple):
    """A move, as the numbers of its actions."""

    plays: tuple[int, ...]
    other: int | None
    """The demand after the cards; or with no cards, the one action."""
    caller: int | None
    """The seat that it says "makao" for."""


class KernelRelay:
    """One game after another. Each step returns the seat on turn, or None at the end."""

    def __init__(self, rules: Rules, seats: int) -> None:
        self._advance = run.advance.compile("int64(int64, int64)")  # type: ignore[attr-defined]
        self._seats, self._has_call = seats, rules.has_call
        self._run = SharedRecord(run.RUN)
        fields = self._run.fields
        fields["rules"] = compile_rules(rules, seats)[0]
        fields["players"]["holder"] = table.OUTSIDE
        self._game = fields["table"]["game"]
        self._traced = TracedGame(self._game, seats)
        self._seen = self._traced.seen
        self._demands: list[int] = fields["rules"]["demands"].tolist()
        self._no_pairs = bool(fields["rules"]["no_pairs"])

    def deal(self, seed: int, number: int) -> int | None:
        fields = self._run.fields
        fields["seed"], fields["number"], fields["games_left"] = seed, number, 1
        fields["is_seated"] = fields["is_dealt"] = 0
        self._entries, self._sent = bytearray(), [0] * self._seats
        self.steps: list[str] = []
        """Each seat and its action, as in the Python engine's log."""
        self._advance(self._run.address, NO_ACTION)  # It stops when the seats have been taken.
        self._go_on(NO_ACTION)
        return self._on_turn()

    def question(self) -> tuple[Any, ...]:
        seat = self._seen[_SEAT]
        self._entries += self._traced.take_entries()
        news, self._sent[seat] = self._entries[self._sent[seat] :], len(self._entries)
        return self._traced.encoded(news)

    def take(self, move: str) -> int | None:
        """A refusal spoils the game, and gives no true reason: the Python engine can tell that."""
        plan, seen = _plan(move), self._seen
        if plan is None:
            raise refusal(_UNUSUAL)
        plays, other, caller = plan
        seat = seen[_SEAT]
        if plays:
            is_call_due = self._has_call and seen[_SIZES + seat] - len(plays) == 1
            if caller != (seat if is_call_due else None) or not self._play(seat, plays):
                raise refusal(_UNUSUAL)
        if other is not None:
            if not self._allows(other):
                raise refusal(_UNUSUAL)
            self._apply(seat, other)
        if caller is not None:
            if seen[_PHASE] == layout.DEMAND:
                raise refusal(_UNUSUAL)
            if seen[_PHASE] != layout.OVER:
                self.steps.append(f"{seat} makao:{seat}")
        return self._on_turn()

    def outcome(self) -> Outcome:
        seen, seats = self._game["seen"], self._seats
        rows = zip(seen["finished"][:seats].tolist(), seen["sizes"].tolist(), strict=False)
        places = places_by([place - seats if place else size for place, size in rows])
        scores = tuple([int(place == 1 and places.count(1) == 1) for place in places])
        decisions, at_limit = int(self._game["decisions"]), bool(self._game["is_at_limit"])
        return Outcome(scores, places, int(seen["turns"]), decisions, at_limit)

    def _play(self, seat: int, plays: tuple[int, ...]) -> bool:
        seen, phases = self._seen, (layout.START, layout.DRAWN)
        for action in plays:
            as_joker, card = divmod(action, layout.FIRST_NAMED_JOKER)
            if (
                seen[_PHASE] not in phases
                or not seen[_JOKER_NAMES if as_joker else _PLAYABLE] >> card & 1
            ):
                return False
            self._apply(seat, action)
            phases = (layout.FURTHER, layout.FURTHER)
        if self._no_pairs and len(plays) == 2:
            return False
        if seen[_PHASE] == layout.FURTHER:
            self._apply(seat, END)
        return True

    def _allows(self, action: int) -> bool:
        phase = self._seen[_PHASE]
        if action in (PASS, END):
            return phase == (layout.START if action == PASS else layout.DRAWN)
        demands = self._demands[self._seen[_TOP]]
        return phase == layout.DEMAND and bool(demands >> action - layout.FIRST_ASK & 1)

    def _apply(self, seat: int, action: int) -> None:
        self.steps.append(_STEPS[seat][action])
        self._go_on(action)

    def _go_on(self, action: int) -> None:
        while self._advance(self._run.address, action) == run.PAUSED:
            self._entries += self._traced.take_entries()
            self._traced.take_actions()
            action = NO_ACTION

    def _on_turn(self) -> int | None:
        return None if self._seen[_PHASE] == layout.OVER else self._seen[_SEAT]


_STEPS = [[f"{seat} {action}" for action in TURN_ACTIONS] for seat in range(layout.MOST_SEATS)]


@lru_cache(maxsize=2**12)
def _plan(text: str) -> _Plan | None:
    try:
        actions = [parse_action(word) for word in text.split(" ")]
        if len(actions) == 1 and not isinstance(actions[0], Play):
            return _Plan((), ACTION_NUMBERS[actions[0]], None)
        plays, ask, call = Move.of(actions)
        numbers = tuple([ACTION_NUMBERS[play] for play in plays])
        return _Plan(numbers, ACTION_NUMBERS[ask] if ask else None, call.seat if call else None)
    except (IllegalMoveError, NotationError, KeyError):
        return None
