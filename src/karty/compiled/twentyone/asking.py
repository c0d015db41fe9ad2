"""This module plays compiled rounds that must stop for Python, to ask a player or to record."""

from collections.abc import Sequence

import numpy as np

from karty.compiled.batch import KernelBatch, SeatError
from karty.compiled.jit import Record
from karty.compiled.twentyone.counting import count_rounds
from karty.compiled.twentyone.layout import BATCH, PROGRESS, ROUNDS, record
from karty.compiled.twentyone.steps import deal_rounds, questions
from karty.core.errors import QuitError
from karty.core.hooks import yes_or_no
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
                for seat, reach, stream in stops:
                    if seat == self._seats:
                        break
                    if request.is_cancelled():
                        return lane
                    cards = tuple(decks[lane][:reach])
                    self._play_turn(self._agents[order[seat]], lane, seat, cards, stream)
            except Exception:
                if after_game is not None:
                    after_game(self._replayed(lane, number))
                raise
            if after_game is not None:
                after_game(self._replayed(lane, number))
        return len(numbers)

    def _play_turn(self, agent: Agent, lane: int, seat: int, cards: Cards, stream: int) -> None:
        """Ask a Python player until it stands or its turn ends, and tell the kernel.

        `cards` is the top of the deck, as far as this turn can reach.
        """
        rules, seats, rng = self._rules, self._seats, Stream(stream)
        hands, totals = self._shown_turns(lane, seat if rules.open_cards else 0, cards)
        first = end = self._starts[lane, seat]
        player = agent.strategy
        try:
            for total in self._ahead[: len(cards) - first]:
                fields = seat, seats, cards[first:end], total, hands, totals, seat, rules, rng
                answer = player.wants_card(view := _new_tuple(View, fields))
                if answer is not True and not yes_or_no(agent.hook(view), answer):
                    break
                end += 1
        except QuitError:
            raise
        except STRATEGY_FAULTS as fault:
            self._batch["dealt"][lane] = end
            raise SeatError(seat, view, agent.hook(view)) from fault
        self._reply[0] = end - first

    def _shown_turns(
        self, lane: int, seats: int, cards: Cards
    ) -> tuple[tuple[Cards, ...], tuple[int, ...]]:
        """Return the hands and the totals of this many first seats, who took from these `cards`."""
        hands: tuple[Cards, ...] = ()
        totals: tuple[int, ...] = ()
        first = 0
        for seat in range(seats):
            end, total = self._starts[lane, seat + 1], self._totals[seat, lane]
            hands += (hand := cards[first:end],)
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
