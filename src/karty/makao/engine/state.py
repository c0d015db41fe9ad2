"""The state machine of Makao, for games, puzzles, tests and search."""

from collections.abc import Container, Sequence
from typing import Self

from karty.core.errors import InputError, whole_number
from karty.core.match import LogEntry, Outcome, places_by
from karty.core.streams import GameStreams, Stream, seed_or_fresh
from karty.makao.cards.card import Card
from karty.makao.cards.effect import Effect
from karty.makao.cards.pack import pack_for
from karty.makao.engine.actions import (
    END,
    Action,
    Call,
    Catch,
    Play,
    SayMakao,
    parse_action,
)
from karty.makao.engine.events import Event, with_drawn_cards
from karty.makao.engine.flow import Flow
from karty.makao.engine.position import Cards, checked_effect, checked_waits, lay_out
from karty.makao.engine.refusals import refuse
from karty.makao.engine.turn import DEMAND, FURTHER, START
from karty.makao.engine.view import View
from karty.makao.engine.viewing import view_of
from karty.makao.rules import Rules, rules_or_default
from karty.text.words import refusal


class State:
    """A game that takes one small action at a time. Make one with `deal` or `from_position`.

    It owns the cards: all that it hands out is a copy, and a refused action changes nothing.

    >>> state = State.from_position(hands=["2H 3S", "KS 9C"], top="7S", stock="5D 6D 8C")
    >>> state.legal_actions()
    ['3S', 'pass']
    >>> state.apply("3S")
    >>> state.seat, state.effect.draw
    (1, 3)
    """

    def __init__(self, flow: Flow) -> None:
        self._flow = flow

    @classmethod
    def deal(cls, seats: int, rules: Rules | None = None, seed: int | None = None) -> Self:
        """A new game, dealt as the first game of a run with this seed."""
        shuffler = GameStreams(seed_or_fresh(seed)).dealing()
        return cls(Flow.deal(rules_or_default(rules), seats, shuffler))

    @classmethod
    def from_position(
        cls,
        hands: Sequence[Cards],
        top: Cards,
        stock: Cards = "",
        rules: Rules | None = None,
        *,
        seat: int = 0,
        effect: Effect | None = None,
        waits: Sequence[int] | None = None,
        seed: int = 0,
    ) -> Self:
        """A game with `seat` to move and `effect` just played at it; `seed` is for reshuffles.

        `stock` lists the next card first. Cards that are not named lie under the `top` card.
        """
        shuffler = GameStreams(seed_or_fresh(seed)).dealing()
        board = lay_out(pack_for(rules_or_default(rules)), hands, top, stock, shuffler)
        seat = whole_number("The seat", seat, 0, len(hands) - 1)
        flow = Flow(board, seat, checked_effect(effect), checked_waits(waits, len(hands)))
        flow.out = tuple(each for each, hand in enumerate(board.hands) if not hand)
        if flow.out and (
            seat in flow.out or not flow.rules.play_on or len(flow.out) > len(hands) - 2
        ):
            raise InputError(
                "A hand may be empty only under play_on, out of turn, and with two players left."
            )
        return cls(flow)

    @property
    def rules(self) -> Rules:
        return self._flow.rules

    @property
    def seat(self) -> int:
        """Whose turn it is."""
        return self._flow.seat

    @property
    def is_over(self) -> bool:
        return self._flow.is_over

    @property
    def hands(self) -> list[list[Card]]:
        return [hand.copy() for hand in self._flow.board.hands]

    @property
    def stock(self) -> list[Card]:
        """The next card first."""
        return list(self._flow.board.stock)

    @property
    def pile(self) -> list[Card]:
        """From the bottom to the top card."""
        return self._flow.board.pile.copy()

    @property
    def top(self) -> Card:
        return self._flow.board.top

    @property
    def effect(self) -> Effect:
        """What is pending or demanded."""
        return self._flow.effect.copy()

    @property
    def waits(self) -> list[int]:
        return self._flow.waits.copy()

    @property
    def out(self) -> list[int]:
        """The seats that have finished, in order."""
        return list(self._flow.out)

    @property
    def log(self) -> Sequence[LogEntry]:
        return tuple(self._flow.board.log)

    def legal_actions(self) -> list[Action]:
        return [] if self._flow.is_over else self._flow.turn.legal_actions()

    def apply(self, action: str | Card, by: int | None = None) -> None:
        """Take an action, given as itself or as text, for seat `by` or the seat on turn."""
        action = parse_action(action)
        if isinstance(action, Call):
            self._check_on_turn(None)
            self._apply_call(action, by)
        else:
            self._check_on_turn(by)
            self._flow.turn.check(action)
            self._flow.apply(action)

    def apply_move(self, actions: Sequence[str], by: int | None = None) -> None:
        """Take one action; or cards, with their demand and "makao", adding `end` where offered.

        The whole move is checked before any of it is applied.
        """
        flow, steps = self._flow, list(map(parse_action, actions))
        if len(steps) == 1 and not isinstance(steps[0], Play):
            self.apply(steps[0], by)
            return
        self._check_on_turn(by)
        move = flow.turn.check_move(steps)
        if move.call and move.call.seat != flow.seat:
            raise refuse("no_makao_due")
        for play in move.plays:
            flow.apply(play)
        if flow.phase is FURTHER and not flow.is_over:
            flow.apply(END)
        if flow.phase is DEMAND and move.ask:
            flow.apply(move.ask)
        if move.call and not flow.is_over:
            flow.say_makao(move.call)

    def view(self, seat: int | None, rng: Stream | None = None) -> View:
        """What `seat` may know; None is a spectator."""
        if seat is not None:
            seat = whole_number("A seat", seat, 0, self._flow.seats - 1)
        return view_of(self._flow, seat, rng or Stream(0))

    def events(self, seen_by: Container[int], start: int = 0) -> list[Event]:
        """The history from event `start` on, in which the seats in `seen_by` see what they drew."""
        board = self._flow.board
        places = range(len(board.events))[start:]
        drawn = {at: board.drawn[place] for at, place in enumerate(places) if place in board.drawn}
        return with_drawn_cards(board.events[start:], drawn, seen_by)

    def outcome(self) -> Outcome:
        """Finishers are placed in order, the others by fewest cards; a win is a sole first."""
        flow = self._flow
        finished = {seat: place - flow.seats for place, seat in enumerate(flow.out)}
        standing = [finished.get(seat, len(hand)) for seat, hand in enumerate(flow.board.hands)]
        places = places_by(standing)
        decided = flow.is_over and places.count(1) == 1
        scores = tuple([int(decided and place == 1) for place in places])
        return Outcome(scores, places, flow.turns, flow.decisions, flow.is_at_limit)

    def copy(self) -> Self:
        return type(self)(self._flow.copy())

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __repr__(self) -> str:
        return f"<State: {self.view(self.seat)}>"

    def _check_on_turn(self, by: int | None) -> None:
        if self._flow.is_over:
            raise refusal("common.refusal.over")
        if by is not None and by != self._flow.seat:
            raise refusal("common.refusal.out_of_turn")

    def _apply_call(self, call: Call, by: int | None) -> None:
        flow = self._flow
        if isinstance(call, SayMakao):
            if call.seat not in flow.catchable or by not in (None, call.seat):
                raise refuse("no_makao_due")
            flow.say_makao(call)
            return
        assert isinstance(call, Catch)
        if by is None:
            by = flow.seat if flow.seat != call.seat else (call.seat + 1) % flow.seats
        still_moving = call.seat == flow.seat and flow.phase is not START
        by_another = by != call.seat and by in range(flow.seats)
        if call.seat not in flow.catchable or still_moving or not by_another:
            raise refuse("no_catch")
        flow.catch(call, by)
