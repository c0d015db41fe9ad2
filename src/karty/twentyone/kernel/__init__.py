"""Twenty-one on the compiled engine. Importing this loads Numba."""

from collections.abc import Sequence

import numpy as np

from karty.core.kernel.batch import KernelBatch
from karty.core.tally import Tally
from karty.twentyone.kernel.layout import BATCH, COUNTS, SETUP, record
from karty.twentyone.kernel.rounds import play_rounds
from karty.twentyone.method import Method, method_of
from karty.twentyone.planning.hands import BUST, hands_under
from karty.twentyone.planning.optimal import plan_for
from karty.twentyone.player import Player
from karty.twentyone.rules import Rules
from karty.twentyone.solver.answers import answers_of


class Kernel:
    """A table of players, each of which has a `Method`."""

    def __init__(self, rules: Rules, players: Sequence[Player]) -> None:
        self._seats = seats = len(players)
        hands = hands_under(rules)
        methods = [method_of(player) for player in players]
        self._setup = record(
            SETUP,
            seats=seats,
            open_cards=rules.open_cards,
            deck=hands.kind_of,
            deck_pips=hands.pips @ hands.in_deck,
            pips=hands.pips,
            after=hands.after,
            totals=hands.totals,
            too_high=(hands.after == hands.bust) @ hands.in_deck,
            methods=methods,
            takes=[answers_of(player, rules, seats) @ (1 << np.arange(BUST)) for player in players],
        )
        # A plan for one seat costs nothing, and stands in where nobody will read it.
        self._plan = plan_for(rules, seats if Method.OPTIMAL in methods else 1)
        # Compile now, so that all the time of `play` is spent playing.
        self.play(KernelBatch(0, range(0), shuffled=False))

    def play(self, asked: KernelBatch) -> Tally:
        seed, games, shuffled = asked.seed, asked.games, asked.shuffled
        counts, seats = record(COUNTS), self._seats
        numbers = games.start, games.step, len(games)
        batch = record(BATCH)
        play_rounds(self._setup, self._plan, batch, counts, np.uint64(seed), numbers, shuffled)
        lost, won = counts["results"][:seats, :seats].T
        shared_wins = counts["shared_wins"][:seats, :seats]
        return Tally(
            games=len(games),
            turns=len(games) * seats,
            decisions=int(counts["decisions"]),
            seated=(lost + won).tolist(),
            wins=won.tolist(),
            shared_wins=(shared_wins + shared_wins.T).tolist(),
            places=[0] * seats,
        )
