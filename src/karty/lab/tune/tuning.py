"""This module optimises a strategy's parameters by CMA-ES, and tests them on fresh deals."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from karty.bots.parameters import parameters_text
from karty.core.errors import whole_number
from karty.core.options import HouseRules
from karty.core.streams import MAX_GAME_NUMBER
from karty.lab.experiment_setup import ExperimentSetup
from karty.lab.panel import PanelRun
from karty.lab.simulate.engines import EngineChoice
from karty.lab.tune.checkpoint import TuningCheckpoint
from karty.lab.tune.found import FoundValues, Trial
from karty.lab.tune.result import HoldoutTest, Tuned
from karty.lab.tune.search_space import Span, Values, read_spans, values_at
from karty.lab.tune.starting import starting_point
from karty.lab.workers.blocks import whole_blocks
from karty.lab.workers.running import Progress, Workers, run_here

_HOLDOUT_SHARE = 0.2
"""The share of the games that is reserved for the final test on fresh deals."""
_INITIAL_SIGMA = 0.3
"""The standard deviation of the first candidates around the start, as a share of each range."""


def tune(
    game: str,
    player: object,
    parameters: Mapping[str, object] | Sequence[str],
    games: int = 200_000,
    seed: int | None = None,
    *,
    against: object = None,
    rules: HouseRules | Mapping[str, object] | None = None,
    jobs: int | None = None,
    engine: str = "auto",
) -> Tuned:
    """Search for the best values within a budget of games, and test them on fresh deals.

    `parameters` is as in `{"attack": (1, 5), "keep": (0.0, 2.0)}` or `["attack=1..5"]`.
    `against` is a rival or a list of them. Players and `rules` are as for `simulate`.
    """
    setup, has_seed = ExperimentSetup.read(game, rules, seed, against), seed is not None
    result = run_here(lambda: TuningRun(setup, player, parameters, games, engine, has_seed), jobs)
    assert isinstance(result, Tuned)
    return result


class TuningRun:
    """A `TuningRun` checks the arguments of `tune`, runs the search and tests its answer.

    All candidates of a generation play the same deals, and each generation plays new ones.
    """

    has_result = True
    """Even an interrupted run has a result, which is the best values so far."""

    def __init__(
        self,
        setup: ExperimentSetup,
        player: object,
        parameters: object,
        games: int,
        engine: str,
        has_seed: bool,
    ) -> None:
        """Check the arguments of `tune`, find the starting values, and load any checkpoint.

        `games` is the budget for the whole run. `has_seed` says whether the user gave the seed. If
        not, a resumed run takes the seed of its checkpoint.
        """
        setup, spans = setup.with_default_rival(), read_spans(parameters)
        self._player, self._start = starting_point(setup, player, spans)
        self._spans = {
            name: Span(*map(float, span)) if isinstance(self._start[name], float) else span
            for name, span in spans.items()
        }
        self._population, self._generations = 6 + 2 * len(spans), 10 + 3 * len(spans)
        least = 10 * self._population * self._generations
        self._games = whole_number("The number of games", games, least, MAX_GAME_NUMBER // 2)
        self._budget = int(self._games * (1 - _HOLDOUT_SHARE)) // self._generations
        """The number of games for each generation."""
        run_options = self._spans, self._games, setup.seed if has_seed else None
        self.checkpoint = TuningCheckpoint(setup, self._player, run_options)
        self._setup = replace(setup, seed=self.checkpoint.seed)
        self._engine = EngineChoice(engine)
        # A table that cannot be loaded is refused here, before any game.
        self._block_size = self._panel([self._start]).block_size
        self._best = self._start
        self._test: HoldoutTest | None = None
        self._played, self._seconds = 0, 0.0
        self._trials: list[Trial] = []

    def play(self, workers: Workers, progress: Progress | None = None) -> None:
        """Search for the best values, then compare them with the starting values on fresh deals."""

        def count(games: int) -> None:
            self._played, self._seconds = self._played + games, workers.seconds
            if progress:
                progress(self._played, self._games)

        self._search(workers, count)
        # Each set of values gets half of the remaining games, on deals that the search never uses.
        first = max(
            self._first_deal(self._generations), whole_blocks(self._games, self._block_size)
        )
        deals = range(first, first + (self._games - self._played) // 2)
        outcomes = np.zeros(4, np.int64)
        for scores in self._panel([self._best, self._start]).scores(
            workers, deals, self._games_left
        ):
            outcomes += np.bincount(2 * scores[:, 0, 0] + scores[:, 1, 0], minlength=4)
            count(2 * len(scores))
        self._test = HoldoutTest(*outcomes.tolist())
        self.checkpoint.discard()

    def result(self) -> FoundValues:
        """Return the best values so far, with their test on fresh deals if that has been played."""
        found = FoundValues(
            self._setup,
            self._spans,
            self._best,
            self._player.with_parameters(self._best).text,
            self._start,
            self._trials,
            self._generations,
            self._played,
            self._engine.name,
            self._seconds,
        )
        return found if self._test is None else Tuned(**vars(found), test=self._test)

    def _search(self, workers: Workers, count: Callable[[int], None]) -> None:
        """Run CMA-ES, and keep the values at the mean of its latest distribution as the best.

        `count` is called with the number of games in each batch that is played.
        """
        from cmaes import CMA  # type: ignore[import-untyped]

        spans = self._spans
        optimiser = CMA(
            mean=np.array([span.fraction_of(self._start[name]) for name, span in spans.items()]),
            sigma=_INITIAL_SIGMA,
            bounds=np.array([[0.0, 1.0]] * len(spans)),
            seed=self._setup.seed % 2**32,
            population_size=self._population,
        )
        for generation in range(self._generations):
            points = [optimiser.ask() for _ in range(self._population)]
            candidates = [values_at(spans, point) for point in points]
            rates = self._rates(workers, candidates, generation, count)
            optimiser.tell([(point, -rate) for point, rate in zip(points, rates, strict=True)])
            # The mean averages out the noise, whereas the top candidate is mostly the luckiest.
            self._best = values_at(spans, np.clip(optimiser.mean, 0, 1))

    def _rates(
        self,
        workers: Workers,
        candidates: list[Values],
        generation: int,
        count: Callable[[int], None],
    ) -> list[float]:
        """Return the win rate of each candidate of a generation, from its share of the games.

        Equal candidates play only once, and a generation that is in the checkpoint is not replayed.
        """
        keys = [f"{generation}:{parameters_text(values)}" for values in candidates]
        distinct, wins = dict(zip(keys, candidates, strict=True)), self.checkpoint.wins
        first = self._first_deal(generation)
        deals = range(first, first + self._budget // len(distinct))
        if distinct.keys() <= wins.keys():
            count(len(deals) * len(distinct))
        else:
            totals = np.zeros(len(distinct), np.int64)
            for scores in self._panel(list(distinct.values())).scores(
                workers, deals, self._games_left
            ):
                totals += scores[:, :, 0].sum(axis=0)
                count(len(scores) * len(distinct))
            wins.update(zip(distinct, totals.tolist(), strict=True))
            self.checkpoint.save()
        self._trials += [
            Trial(generation, values, wins[key] / len(deals)) for key, values in distinct.items()
        ]
        return [wins[key] / len(deals) for key in keys]

    def _first_deal(self, generation: int) -> int:
        """Return the number of a generation's first deal, which also begins a block of games."""
        return generation * whole_blocks(self._budget, self._block_size)

    def _panel(self, candidates: Sequence[Values]) -> PanelRun:
        """Return a table for each candidate and the rivals. All will play the same deals."""
        setup = self._setup
        tables = [[self._player.with_parameters(each), *setup.rivals] for each in candidates]
        lineups = [setup.lineup(table, shuffled=True) for table in tables]
        return PanelRun(lineups, self._engine)

    def _games_left(self) -> int:
        """Return the number of games that are left of the budget."""
        return self._games - self._played
