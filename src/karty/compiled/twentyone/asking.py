"""This module plays compiled rounds that must stop for Python, to ask a player or to record."""

from collections.abc import Iterator, Sequence

import numpy as np

from karty.compiled.batch import KernelBatch, SeatError
from karty.compiled.jit import Record
from karty.compiled.twentyone.layout import BATCH, PROGRESS, ROUNDS, record
from karty.compiled.twentyone.rounds import count_rounds
from karty.compiled.twentyone.steps import Question, deal_rounds, questions
from karty.core.errors import QuitError
from karty.core.referee import STRATEGY_FAULTS
from karty.core.streams import GameStreams, Stream
from karty.twentyone.cards import Card, full_deck, total_of
from karty.twentyone.planning.hands import BUST
from karty.twentyone.planning.plan import Plan
from karty.twentyone.player import Agent, Player
from karty.twentyone.rules import Rules
from karty.twentyone.state import State
from karty.twentyone.view import STAND, TAKE, View

Cards = tuple[Card, ...]


class AskingRun:
    """An `AskingRun` plays the rounds of one `KernelBatch` singly, calling Python where it must."""

    def __init__(
        self,
        rules: Rules,
        players: Sequence[Player],
        setup: Record,
        plan: Plan,
        request: KernelBatch,
    ) -> None:
        """Set up the rounds that `request` names, between these players.

        `setup` is the kernel's `SETUP` record of the rules and the players, and `plan` is the
        optimal player's table of decisions.
        """
        self._rules, self._setup, self._plan, self._request = rules, setup, plan, request
        self._seats = len(players)
        self._agents = [Agent(player) for player in players]
        self._cards = np.array(full_deck(rules), dtype=object)
        self._batch: Record = record(BATCH)
        self._progress: Record = record(PROGRESS)
        self._reply = bytearray(1)
        # A memoryview reads one number several times as fast as NumPy does.
        self._starts = memoryview(self._progress["starts"])
        self._totals = memoryview(self._batch["totals"])

    def play(self, counts: Record) -> int:
        """Play the rounds, add their results to `counts`, and return how many were finished."""
        games, finished = self._request.games, 0
        # The loop runs once even for an empty batch, so that everything gets compiled.
        for done in range(0, len(games) or 1, ROUNDS):
            numbers = games[done : done + ROUNDS]
            lanes = self._play_lanes(numbers)
            count_rounds(self._batch, counts, self._seats, lanes)
            finished += lanes
            if lanes < len(numbers):
                break
        return finished

    def _play_lanes(self, numbers: range) -> int:
        """Play the rounds with these numbers, at most `ROUNDS`. Return how many were finished."""
        request, batch, progress = self._request, self._batch, self._progress
        seed = np.uint64(request.seed)
        deal_rounds(
            self._setup, batch, progress, seed, numbers.start, numbers.step, request.shuffled
        )
        stops = questions(self._setup.base, self._plan, batch.base, progress.base, self._reply)
        orders = batch["order"][: self._seats].T.tolist()
        decks = self._cards[progress["codes"]].tolist()
        for lane, number in enumerate(numbers):
            try:
                if request.is_cancelled():
                    return lane
                request.before_game(number, orders[lane])
                if not self._play_round(stops, lane, orders[lane], tuple(decks[lane])):
                    return lane
            except Exception:
                self._report(lane, number)
                raise
            self._report(lane, number)
        return len(numbers)

    def _play_round(
        self, stops: Iterator[Question], lane: int, order: list[int], deck: Cards
    ) -> bool:
        """Put each question of a round to its player. Return False if the run is cancelled."""
        rules, seats, reply = self._rules, self._seats, self._reply
        is_cancelled = self._request.is_cancelled
        hands: tuple[Cards, ...] = ()
        totals: tuple[int, ...] = ()
        on_turn = None
        for seat, dealt, total, stream in stops:
            if seat == seats:
                break
            if is_cancelled():
                return False
            if seat != on_turn:
                on_turn, first = seat, dealt
                agent, rng = self._agents[order[seat]], Stream(stream)
                if rules.open_cards:
                    for earlier in range(len(hands), seat):
                        hand = deck[self._starts[lane, earlier] : self._starts[lane, earlier + 1]]
                        kept = self._totals[earlier, lane]
                        hands += (hand,)
                        # The kernel stores every total above 21 as `BUST`.
                        totals += (total_of(hand, rules) if kept == BUST else kept,)
            view = View(seat, seats, deck[first:dealt], total, hands, totals, seat, rules, rng)
            try:
                reply[0] = agent.wants_card(view)
            except QuitError:
                raise
            except STRATEGY_FAULTS as fault:
                raise SeatError(seat, view, agent.hook(view)) from fault
        return True

    def _report(self, lane: int, number: int) -> None:
        """Pass the round in this lane to `after_game`, if the batch has one."""
        if self._request.after_game is not None:
            self._request.after_game(self._replayed(lane, number))

    def _replayed(self, lane: int, number: int) -> State:
        """Return this lane's round replayed on the Python engine, as far as it has been played."""
        state = State(self._rules, self._seats, GameStreams(self._request.seed, number).dealing())
        on_turn = int(self._progress["seat"][lane])
        for seat in range(on_turn):
            for _ in range(self._starts[lane, seat], self._starts[lane, seat + 1]):
                state.apply(TAKE, seat)
            if state.seat == seat and not state.is_over:
                state.apply(STAND, seat)
        for _ in range(self._starts[lane, on_turn], self._batch["dealt"][lane]):
            state.apply(TAKE, on_turn)
        return state
