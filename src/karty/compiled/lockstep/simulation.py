"""This module runs simulations in which every player that is not compiled is a batched policy."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from karty.compiled.batch import Kernel, KernelBatch, SeatError
from karty.compiled.lockstep.policies import (
    POLICY_HOOK_NAME,
    ArrayPolicy,
    PolicyError,
    ask_policies,
    policy_of,
)
from karty.compiled.lockstep.tables import NOBODY, LockstepEncoding, Numbers, Tables
from karty.compiled.result_rows import AT_LIMIT, DECISIONS, PLACES, SCORES, SEATS, TURNS
from karty.core.tally import Tally

_TABLE_COUNT = 4096
"""The most games that are played side by side."""


def best_kernel(
    usual: Callable[[Any, Sequence[Any]], Kernel],
    encoding: LockstepEncoding,
    rules: Any,
    strategies: Sequence[Any],
    *,
    with_places: bool = False,
) -> Kernel:
    """Return a `LockstepKernel` if these players allow one, or else the one that `usual` makes.

    `usual` makes the game's own kernel, which asks Python for one decision at a time. `with_places`
    says whether the tally also sums the players' finishing places.
    """
    found = {player: policy_of(strategy) for player, strategy in enumerate(strategies)}
    policies = {player: each for player, each in found.items() if each and each.is_batched}
    players = [None if player in policies else each for player, each in enumerate(strategies)]
    if policies and (tables := encoding.tables(rules, players, _TABLE_COUNT)):
        return LockstepKernel(tables, policies, lambda: usual(rules, strategies), with_places)
    return usual(rules, strategies)


class LockstepKernel:
    """A `LockstepKernel` plays a batch's games side by side, for the sake of batched policies.

    A batch whose games are recorded is passed to the game's own kernel instead.
    """

    fewest_games = 1024
    """The fewest games that a batch should have, so that each call of a policy serves many."""

    def __init__(
        self,
        tables: Tables,
        policies: Mapping[int, ArrayPolicy],
        make_usual: Callable[[], Kernel],
        with_places: bool,
    ) -> None:
        """Set up a kernel that plays on `tables`, with a batched policy for each outside player.

        `policies` is keyed by the player's index. `make_usual` makes the game's own kernel, for
        batches that are recorded. `with_places` says whether the tally also sums the players'
        finishing places.
        """
        self._tables, self._policies = tables, policies
        self._make_usual, self._with_places = make_usual, with_places
        # Compile now, so that all the time of `play` is spent playing.
        none = np.arange(0)
        tables.deal(none, 0, none, shuffled=False)
        tables.observe(none, none, is_full=True)

    @cached_property
    def _usual(self) -> Kernel:
        """Return the game's own kernel, which plays recorded batches. It is made on first use."""
        return self._make_usual()

    def play(self, batch: KernelBatch) -> Tally:
        """Play the batch's games, up to `_TABLE_COUNT` at a time, and return their tally."""
        if batch.after_game is not None:
            return self._usual.play(batch)
        tally = self._tally(self._tables.results[:0])
        for done in range(0, len(batch.games), _TABLE_COUNT):
            games = batch.games[done : done + _TABLE_COUNT]
            if not self._play_together(batch, games):
                break
            results = self._tables.results[: len(games)]
            tally += self._tally(results)
            if batch.rows is not None:
                batch.rows[done : done + len(games)] = results
        return tally

    def _play_together(self, batch: KernelBatch, games: range) -> bool:
        """Play these games side by side to the end. Return False if the run is cancelled first."""
        tables, used = self._tables, np.arange(len(games))
        tables.asked[:] = NOBODY
        tables.deal(used, batch.seed, games.start + games.step * used, batch.shuffled)
        self._announce(batch, games, 0)
        try:
            while ask_policies(tables, self._policies):
                if batch.is_cancelled():
                    return False
        except PolicyError as error:
            self._announce(batch, games, error.table)
            no_view: Any = None
            raise SeatError(
                int(tables.seats[error.table]), no_view, POLICY_HOOK_NAME
            ) from error.__cause__
        return True

    def _announce(self, batch: KernelBatch, games: range, table: int) -> None:
        """Call the batch's `before_game` for the game at this table.

        The lab seeds `random` for the game that was announced last, and blames faults on that game.
        """
        batch.before_game(games[table], self._tables.results[table, SEATS].argsort().tolist())

    def _tally(self, results: Numbers) -> Tally:
        """Add up these result rows, one for each game, into a `Tally`."""
        seats, scores = results[:, SEATS], results[:, SCORES].astype(np.int64)
        players = seats.shape[1]
        sat = seats[:, :, None] == np.arange(players)
        shared_wins = scores.T @ scores
        np.fill_diagonal(shared_wins, 0)
        return Tally(
            games=len(results),
            turns=int(results[:, TURNS].sum()),
            decisions=int(results[:, DECISIONS].sum()),
            seated=sat.sum(axis=0).tolist(),
            wins=(sat * scores[:, :, None]).sum(axis=0).tolist(),
            shared_wins=shared_wins.tolist(),
            places=(results[:, PLACES].sum(axis=0) * self._with_places).tolist(),
            at_limit=int(results[:, AT_LIMIT].sum()),
        )
