"""`State` is the public state machine of Makao, for games, puzzles, tests and search."""

import copy
from collections.abc import Container, Sequence
from typing import Self

from karty.core.errors import InputError, whole_number
from karty.core.match import LogEntry, Outcome, places_by
from karty.core.streams import GameStreams, Shuffler, Stream, seed_or_fresh, stream_for_view
from karty.makao.cards.card import Card
from karty.makao.cards.effect import Effect
from karty.makao.cards.pack import pack_for
from karty.makao.engine.actions import (
    END,
    MAKAO_CALLS,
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
    """A `State` is a game that takes one action at a time. `deal` or `from_position` makes one.

    It owns the cards: all that it returns is a copy, and a refused action changes nothing.

    >>> state = State.from_position(hands=["2H 3S", "KS 9C"], top="7S", stock="5D 6D 8C")
    >>> state.legal_actions()
    ['3S', 'pass']
    >>> state.apply("3S")
    >>> state.seat, state.effect.draw
    (1, 3)
    """

    def __init__(self, flow: Flow) -> None:
        """Wrap a game in progress, to check each action. Users call `deal` or `from_position`."""
        self._flow = flow

    @classmethod
    def deal(cls, seats: int, rules: Rules | None = None, seed: int | None = None) -> Self:
        """Return a new game, dealt as the first game of a run with this seed would be."""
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
        """Return a game with these cards, in which `seat` is on turn and faces `effect`.

        `stock` lists the next card first. Cards that are not named lie in the pile, under the `top`
        card. `waits` gives the turns that each seat must still wait, and `seed` decides reshuffles.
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
                "A hand may be empty only if play_on is set, that seat is not on turn, "
                "and at least two players still have cards."
            )
        return cls(flow)

    @property
    def rules(self) -> Rules:
        return self._flow.rules

    @property
    def seat(self) -> int:
        """Return the seat whose turn it is."""
        return self._flow.seat

    @property
    def is_over(self) -> bool:
        return self._flow.is_over

    @property
    def hands(self) -> list[list[Card]]:
        """Return a copy of every seat's cards, in seat order."""
        return [hand.copy() for hand in self._flow.board.hands]

    @property
    def stock(self) -> list[Card]:
        """Return the cards that are left to draw, with the next card first."""
        return list(self._flow.board.stock)

    @property
    def pile(self) -> list[Card]:
        """Return the played cards, from the bottom to the top card."""
        return self._flow.board.pile.copy()

    @property
    def top(self) -> Card:
        """Return the top card of the pile."""
        return self._flow.board.top

    @property
    def effect(self) -> Effect:
        """Return all that is pending or demanded."""
        return self._flow.effect.copy()

    @property
    def waits(self) -> list[int]:
        """Return the number of turns that each seat has still to wait."""
        return self._flow.waits.copy()

    @property
    def out(self) -> list[int]:
        """Return the seats that have played their last card, in the order in which they did."""
        return list(self._flow.out)

    @property
    def shuffler(self) -> Shuffler:
        """Return a copy of the source of the game's further shuffles."""
        return copy.copy(self._flow.board.shuffler)

    @property
    def log(self) -> Sequence[LogEntry]:
        """Return every action and shuffle so far, from which the game can be replayed."""
        return tuple(self._flow.board.log)

    def legal_actions(self) -> list[Action]:
        """Return the actions that the seat on turn may take, or none if the game is over."""
        return [] if self._flow.is_over else self._flow.turn.legal_actions()

    def apply(self, action: str | Card, by: int | None = None) -> None:
        """Take one action for seat `by`, or for the seat on turn. An illegal one raises an error.

        The action may be given as an `Action`, as text, or as the card to play.
        """
        action = parse_action(action)
        if isinstance(action, Call):
            self._check_on_turn(None)
            self._apply_call(action, by)
        else:
            self._check_on_turn(by)
            self._flow.turn.check(action)
            self._flow.apply(action)

    def apply_move(self, actions: Sequence[str], by: int | None = None) -> None:
        """Take a whole move: a single action, or some cards with their demand and "makao".

        The whole move is checked before any of it is applied. If more cards could be added after
        the last one, `end` is taken too.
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

    def view(self, seat: int | None, rng: Stream | int | None = None) -> View:
        """Return all that this seat may know. A `seat` of None gives a spectator's view.

        `rng` is the source of random numbers that the view offers, or a seed for one.
        """
        if seat is not None:
            seat = whole_number("A seat", seat, 0, self._flow.seats - 1)
        return view_of(self._flow, seat, stream_for_view(rng))

    def events(self, seen_by: Container[int], start: int = 0) -> list[Event]:
        """Return the events from index `start` on, showing what the seats in `seen_by` drew."""
        board = self._flow.board
        places = range(len(board.events))[start:]
        drawn = {at: board.drawn[place] for at, place in enumerate(places) if place in board.drawn}
        return with_drawn_cards(board.events[start:], drawn, seen_by)

    def outcome(self) -> Outcome:
        """Return the places and scores of the game as it stands.

        Seats that have gone out are placed in that order, and the others by fewest cards. A seat
        wins only if the game is over and it is alone in first place.
        """
        flow = self._flow
        finished = {seat: place - flow.seats for place, seat in enumerate(flow.out)}
        standing = [finished.get(seat, len(hand)) for seat, hand in enumerate(flow.board.hands)]
        places = places_by(standing)
        decided = flow.is_over and places.count(1) == 1
        scores = tuple([int(decided and place == 1) for place in places])
        return Outcome(scores, places, flow.turns, flow.decisions, flow.is_at_limit)

    def copy(self) -> Self:
        """Return a game that can be played on without changing this one."""
        return type(self)(self._flow.copy())

    def resumed(self) -> Self:
        """Return a copy of the game that is ready for other players to go on with.

        "Makao" is said for each seat that owes it, since `legal_actions` never lists that call.
        """
        flow = self._flow.copy()
        for seat in flow.catchable:
            flow.say_makao(MAKAO_CALLS[seat])
        return type(self)(flow)

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Self:
        """Return an independent copy of the game, as `copy` does."""
        return self.copy()

    def __repr__(self) -> str:
        return f"<State: {self.view(self.seat)}>"

    def _check_on_turn(self, by: int | None) -> None:
        """Raise an error if the game is over, or if seat `by` is given and is not on turn."""
        if self._flow.is_over:
            raise refusal("common.refusal.over")
        if by is not None and by != self._flow.seat:
            raise refusal("common.refusal.out_of_turn")

    def _apply_call(self, call: Call, by: int | None) -> None:
        """Carry out a "makao" or a catch by seat `by`, or raise an error if it is not allowed."""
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
