"""This module plays compiled rounds that must stop for Python, to ask a player or to record."""

from collections.abc import Iterator, Sequence

import numpy as np

from karty.compiled.batch import KernelBatch, SeatError
from karty.compiled.jit import Record
from karty.compiled.twentyone.layout import BATCH, PROGRESS, ROUNDS, record
from karty.compiled.twentyone.rounds import count_rounds
from karty.compiled.twentyone.steps import Question, deal_rounds, questions
from karty.core.errors import QuitError, yes_or_no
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

_new_tuple = tuple.__new__
"""This makes a view from a tuple of its fields, in half the time that calling `View` takes."""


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
        self._ahead = memoryview(self._progress["ahead"])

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
        before_game, after_game = request.before_game, request.after_game
        for lane, number in enumerate(numbers):
            try:
                before_game(number, order := orders[lane])
                if not self._play_round(stops, lane, order, tuple(decks[lane])):
                    return lane
            except Exception:
                if after_game is not None:
                    after_game(self._replayed(lane, number))
                raise
            if after_game is not None:
                after_game(self._replayed(lane, number))
        return len(numbers)

    def _play_round(
        self, stops: Iterator[Question], lane: int, order: list[int], deck: Cards
    ) -> bool:
        """Have the Python players play their turns of a round. Return False if it is cancelled."""
        rules, seats = self._rules, self._seats
        hands: tuple[Cards, ...] = ()
        totals: tuple[int, ...] = ()
        for seat, first, most, stream in stops:
            if seat == seats:
                break
            if self._request.is_cancelled():
                return False
            if seat and rules.open_cards:
                hands, totals = self._earlier_turns(lane, seat, deck)
            agent, rng, end = self._agents[order[seat]], Stream(stream), first
            try:
                for total in self._ahead[:most]:
                    fields = seat, seats, deck[first:end], total, hands, totals, seat, rules, rng
                    answer = agent.strategy.wants_card(view := _new_tuple(View, fields))
                    if answer is not True and not yes_or_no(agent.hook(view), answer):
                        break
                    end += 1
            except QuitError:
                raise
            except STRATEGY_FAULTS as fault:
                self._batch["dealt"][lane] = end
                raise SeatError(seat, view, agent.hook(view)) from fault
            self._reply[0] = end - first
        return True

    def _earlier_turns(
        self, lane: int, seat: int, deck: Cards
    ) -> tuple[tuple[Cards, ...], tuple[int, ...]]:
        """Return the hands and the totals of the seats before this one."""
        hands: tuple[Cards, ...] = ()
        totals: tuple[int, ...] = ()
        first = 0
        for earlier in range(seat):
            end, total = self._starts[lane, earlier + 1], self._totals[earlier, lane]
            hands += (hand := deck[first:end],)
            # The kernel stores every total above 21 as `BUST`.
            totals += (total_of(hand, self._rules) if total == BUST else total,)
            first = end
        return hands, totals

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
