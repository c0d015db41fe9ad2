"""This module defines `State`, the state machine that enforces the rules of twenty-one."""

import copy
from collections.abc import Container, Sequence
from typing import Self

from karty.core.errors import InputError, check_seats, whole_number
from karty.core.match import LogEntry, Outcome, Shuffle, places_by
from karty.core.streams import GameStreams, Shuffler, Stream, seed_or_fresh, stream_for_view
from karty.text.words import refusal
from karty.twentyone.cards import Card, total_of
from karty.twentyone.dealer import Dealer
from karty.twentyone.events import Event, with_closed_cards
from karty.twentyone.position import Cards, StackedDeck, read_hands
from karty.twentyone.rules import OCZKO, SEATS, TWENTY_ONE, Rules, check_rules
from karty.twentyone.view import STAND, TAKE, View, check_action


class State:
    """A `State` is a game in progress, which advances by one action at a time: `take` or `stand`.

    It deals the cards, passes the turn on and scores each round. It never asks a player anything:
    the caller chooses each action and passes it to `apply`.

    >>> state = State(Rules(), 2, Stream(0))
    >>> for action in ("take", "stand", "stand"):
    ...     state.apply(action)
    >>> state.is_over, state.outcome().scores
    (True, (1, 0))
    """

    def __init__(self, rules: Rules, seats: int, shuffler: Shuffler, rounds: int = 1) -> None:
        """Start a game of this many seats and rounds. `shuffler` shuffles before each round."""
        check_seats("Twenty-one", seats, SEATS)
        self.rules = rules
        self.seats = seats
        self.rounds = rounds
        self.round = 0
        """The number of the current round, counted from 1."""
        self.is_over = False
        self.log: list[LogEntry] = []
        """Every shuffle and action so far, which is enough to replay the game."""
        self._shuffler = shuffler
        self._dealer = Dealer(rules)
        self._points = [0] * seats
        self._decisions = 0
        self._events: list[Event] = []
        self._start_round()

    @classmethod
    def from_position(
        cls,
        hands: Sequence[Cards],
        deck: Cards = "",
        rules: Rules = OCZKO,
        *,
        seats: int | None = None,
        seed: int = 0,
    ) -> Self:
        """Return a round in which the first seats have taken `hands`, and the last of them acts.

        `deck` lists the next cards, and `seed` shuffles the others under them. `seats` is by
        default the number of hands.

        >>> state = State.from_position(["10H 8S", "9C"], deck="KD", seats=3)
        >>> state.apply("take")
        >>> print(state.view(1))
        seat 1 of 3 holds 9C KD, total 13; earlier totals [18]
        """
        check_rules(rules)
        *held, next_cards = read_hands(hands, deck, rules)
        count = len(held) if seats is None else seats
        seats = whole_number("The number of seats", count, len(held), SEATS[-1])
        named = [card for cards in (*held, next_cards) for card in cards]
        state = cls(rules, seats, StackedDeck(named, GameStreams(seed_or_fresh(seed)).dealing()))
        for seat, hand in enumerate(held):
            is_last = seat == len(held) - 1
            for action in [TAKE] * len(hand) + [STAND] * (not is_last):
                if state.seat == seat and not state.is_over:
                    state.apply(action)
            is_on_turn = state.seat == seat and not state.is_over
            if state.hands[seat] != hand or (is_last and not is_on_turn):
                raise InputError(
                    f"No round reaches this position: the turn of seat {seat} would have ended, "
                    "at a total above 21 or with the deck's last card."
                )
        return state

    @property
    def deck(self) -> list[Card]:
        """Return the cards that are left to take in this round, with the next card first."""
        return list(self._dealer.deck)

    @property
    def hands(self) -> list[tuple[Card, ...]]:
        """Return every seat's cards in the current round, including those that are hidden."""
        dealt = [*self._finished_hands, self._hand][: self.seats]
        return dealt + [()] * (self.seats - len(dealt))

    def legal_actions(self) -> list[str]:
        """Return `take` and `stand`, or no actions if the game is over."""
        return [] if self.is_over else [TAKE, STAND]

    def apply(self, action: str, by: int | None = None) -> None:
        """Perform `take` or `stand` for the seat on turn.

        If `by` is given, it must be that seat. An action that is refused changes nothing.
        """
        check_action(action)
        if self.is_over:
            raise refusal("common.refusal.over")
        if by is not None and by != self.seat:
            raise refusal("common.refusal.out_of_turn")
        self.log.append((self.seat, action))
        self._decisions += 1
        if action == TAKE:
            self._take()
        else:
            self._finish_turn("stand")

    def apply_move(self, actions: Sequence[str], by: int | None = None) -> None:
        """Perform a whole move, which in twenty-one is always exactly one action."""
        if len(actions) != 1:
            raise refusal("common.refusal.one_move")
        self.apply(actions[0], by)

    def view(self, seat: int | None, rng: Stream | int | None = None) -> View:
        """Return all that `seat` may know about the round. A `seat` of None is a spectator.

        `rng` is the source of random numbers that the view offers, or a seed for one.
        """
        if seat == self.seat and not self.is_over:
            hand, total = self._hand, self._total
        else:
            hands = self.hands
            hand = () if seat is None else hands[whole_number("A seat", seat, 0, self.seats - 1)]
            total = total_of(hand, self.rules)
        shown = slice(seat if self.rules.open_cards else 0)
        return View(
            seat,
            self.seats,
            hand,
            total,
            self._finished_hands[shown],
            self._finished_totals[shown],
            None if self.is_over else self.seat,
            self.rules,
            stream_for_view(rng),
        )

    def events(self, seen_by: Container[int], start: int = 0) -> list[Event]:
        """Return the events so far, as the seats in `seen_by` saw them.

        The first `start` events are skipped. They are counted in the full list, before any hidden
        events are removed.
        """
        events = self._events[start:]
        return events if self.rules.open_cards else with_closed_cards(events, seen_by)

    def outcome(self) -> Outcome:
        """Return each seat's points and place so far, and the counts of turns and decisions."""
        places = places_by([-points for points in self._points])
        return Outcome(tuple(self._points), places, self.round * self.seats, self._decisions)

    def copy(self) -> "State":
        """Return a copy of the game that can be played on without affecting this one."""
        clone = copy.copy(self)
        for name in ("log", "_shuffler", "_dealer", "_points", "_events"):
            setattr(clone, name, copy.copy(getattr(self, name)))
        return clone

    resumed = copy

    def __repr__(self) -> str:
        return f"<State: {self.view(None if self.is_over else self.seat)}>"

    def _start_round(self) -> None:
        """Shuffle the deck, empty every hand and give the turn to seat 0."""
        self.round += 1
        self.log.append(Shuffle(self._dealer.shuffle_with(self._shuffler)))
        self._events.append(Event("round", number=self.round))
        self._finished_hands: tuple[tuple[Card, ...], ...] = ()
        self._finished_totals: tuple[int, ...] = ()
        self._hand: tuple[Card, ...] = ()
        self._total = 0
        self.seat = 0

    def _take(self) -> None:
        """Deal a card to the seat on turn, and end its turn if it busts or the deck runs out."""
        card = self._dealer.deal()
        self._hand += (card,)
        self._total = total_of(self._hand, self.rules)
        self._events.append(Event("take", self.seat, (card,), self._total))
        if self._total > TWENTY_ONE:
            self._finish_turn("bust")
        elif not self._dealer.cards_left:
            self._finish_turn("stand")

    def _finish_turn(self, event_kind: str) -> None:
        """End the turn with a "stand" or "bust" event, and pass play on or score the round.

        If the deck has run out, the round ends at once, and each later seat has a total of 0.
        """
        self._events.append(Event(event_kind, self.seat, (), self._total))
        self._finished_hands += (self._hand,)
        self._finished_totals += (self._total,)
        self._hand, self._total = (), 0
        seats_left = self.seats - self.seat - 1
        if seats_left and self._dealer.cards_left:
            self.seat += 1
            return
        if not self._dealer.cards_left:
            self._events.append(Event("empty"))
        self._finished_hands += ((),) * seats_left
        self._finished_totals += (0,) * seats_left
        self._score_round()

    def _score_round(self) -> None:
        """Give a point to each seat with the best total, then start a new round or end the game.

        The best total is the highest that is not above 21. If every seat is bust, nobody scores.
        """
        totals = self._finished_totals
        if not self.rules.open_cards:
            for seat, hand in enumerate(self._finished_hands):
                self._events.append(Event("show", seat, hand, totals[seat]))
        best = max([total for total in totals if total <= TWENTY_ONE], default=None)
        if best is None:
            self._events.append(Event("no_score"))
        for seat, total in enumerate(totals):
            if total == best:
                self._points[seat] += 1
                self._events.append(Event("score", seat, (), total))
        if self.round < self.rounds:
            self._start_round()
        else:
            self.is_over = True
