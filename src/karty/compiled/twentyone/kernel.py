"""This module plays batches of twenty-one on the compiled engine. Importing it loads Numba."""

from collections.abc import Sequence

import numpy as np

from karty.compiled.batch import KernelBatch
from karty.compiled.jit import Record
from karty.compiled.result_rows import address_of
from karty.compiled.twentyone.asking import AskingRun
from karty.compiled.twentyone.layout import ASKED, BATCH, CARDS, COUNTS, SETUP, record
from karty.compiled.twentyone.methods import kernel_methods
from karty.compiled.twentyone.rounds import play_rounds
from karty.core.tally import Tally
from karty.twentyone.method import DecisionMethod
from karty.twentyone.planning.hands import BUST, hands_under
from karty.twentyone.planning.optimal import plan_for
from karty.twentyone.planning.plan import Plan
from karty.twentyone.player import Player
from karty.twentyone.rules import Rules
from karty.twentyone.solver.answers import answer_table

_TURNS_AT_ONCE = 2**21
"""The turns played between checks for cancellation. They take some hundredths of a second."""


class TwentyOneKernel:
    """A `TwentyOneKernel` plays rounds between any players on the compiled engine.

    It decides for the players that have a `DecisionMethod`, and calls Python for the others.
    """

    def __init__(self, rules: Rules, players: Sequence[Player]) -> None:
        """Set up rounds between these players under these rules, and compile the kernel."""
        self._rules, self._players = rules, players
        self._seats = len(players)
        self._calls_python = None in kernel_methods(players)
        self.setup, self.plan = kernel_setup(rules, players)
        # Compile now, so that all the time of `play` is spent playing.
        self.play(KernelBatch(0, range(0), shuffled=False))

    def play(self, request: KernelBatch) -> Tally:
        """Play the requested rounds and return their tally."""
        counts, seats = record(COUNTS), self._seats
        if request.rows is not None:
            counts["rows"] = address_of(request.rows, len(request.games), seats)
        if self._calls_python or request.after_game is not None:
            run = AskingRun(self._rules, self._players, self.setup, self.plan, request)
            rounds = run.play(counts)
        else:
            rounds = self._play_without_python(request, counts)
        lost, won = counts["results"][:seats, :seats].T
        shared_wins = counts["shared_wins"][:seats, :seats]
        return Tally(
            games=rounds,
            turns=rounds * seats,
            decisions=int(counts["decisions"]),
            seated=(lost + won).tolist(),
            wins=won.tolist(),
            shared_wins=(shared_wins + shared_wins.T).tolist(),
            places=[0] * seats,
        )

    def _play_without_python(self, request: KernelBatch, counts: Record) -> int:
        """Play the rounds wholly in the kernel, add them to `counts`, and return how many ended."""
        batch, seed, size = record(BATCH), np.uint64(request.seed), _TURNS_AT_ONCE // self._seats
        # The loop runs once even for an empty batch, so that everything gets compiled.
        for done in range(0, len(request.games) or 1, size):
            if request.is_cancelled():
                return done
            games = request.games[done : done + size]
            numbers = games.start, games.step, len(games)
            play_rounds(self.setup, self.plan, batch, counts, seed, numbers, request.shuffled)
        return len(request.games)


def kernel_setup(rules: Rules, players: Sequence[Player]) -> tuple[Record, Plan]:
    """Return the `SETUP` record of these rules and players, and the optimal player's plan.

    The answers of each player that has a `DecisionMethod` are tabulated in advance.
    """
    hands, seats = hands_under(rules), len(players)
    methods = kernel_methods(players)
    setup = record(
        SETUP,
        seats=seats,
        open_cards=rules.open_cards,
        deck=hands.kind_of,
        codes=range(CARDS),
        deck_pips=hands.pips @ hands.in_deck,
        pips=hands.pips,
        after=hands.after,
        totals=hands.totals,
        too_high=(hands.after == hands.bust) @ hands.in_deck,
        methods=[ASKED if method is None else method for method in methods],
    )
    for number, player in enumerate(players):
        if methods[number] is not None:
            takes = answer_table(player, rules, seats) @ (1 << np.arange(BUST))
            setup["takes"][number, :seats] = takes
    # With no optimal player the plan is never read, so a cheap one for one seat will do.
    return setup, plan_for(rules, seats if DecisionMethod.OPTIMAL in methods else 1)
