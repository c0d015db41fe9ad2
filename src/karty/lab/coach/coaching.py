"""This module plays a player's games and judges its decisions, both on the same workers."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from time import perf_counter
from typing import NamedTuple

from karty.catalogue.definition import judge_of
from karty.core.errors import StrategyError, error_text, whole_number
from karty.core.options import HouseRules
from karty.core.streams import GameStreams
from karty.lab.coach.habits import checked_effort, significant_habits
from karty.lab.coach.judging import JudgedGame, judge_game
from karty.lab.coach.result import Advice
from karty.lab.experiment_setup import ExperimentSetup
from karty.lab.records import check_recordable, parse_records
from karty.lab.simulate.engines import EngineChoice
from karty.lab.simulate.lineup import Lineup, LoadedLineup
from karty.lab.workers.running import Progress, Workers, run_here
from karty.text.notices import checked_language, notices_in
from karty.text.translation import translated
from karty.text.words import Words

_DEFAULT_GAMES = {"game": 300, "round": 1000}
_MOST_GAMES = 100_000


def coach(
    game: str,
    player: object,
    games: int | None = None,
    seed: int | None = None,
    *,
    against: object = None,
    effort: float = 0.2,
    rules: HouseRules | Mapping[str, object] | None = None,
    jobs: int | None = None,
    lang: str = "en",
) -> Advice:
    """Judge a player's decisions over many games, and return its costliest habits.

    The default is 300 games, or 1,000 rounds of twenty-one. `against` is a rival or a list of them.
    Players and `rules` are as for `simulate`. `lang` is the language of the advice, "en" or "pl".
    """
    setup = ExperimentSetup.read(game, rules, seed, against)
    with notices_in(lang):
        return run_here(lambda: CoachingRun(setup, player, games, effort, lang), jobs)


class CoachingRun:
    """A `CoachingRun` checks the arguments of `coach`, plays its games and collects the advice."""

    def __init__(
        self, setup: ExperimentSetup, player: object, games: int | None, effort: float, lang: str
    ) -> None:
        """Check the arguments of `coach`, and load the player and its rivals, ready to play.

        `effort` sets how long the judge spends on estimating the cost of each slip.
        """
        self._setup = setup = setup.with_default_rival()
        # Cards are written as the player's code writes them, without symbols.
        self._words = words = Words(checked_language(lang), symbols=False).under(setup.rules)
        describe = partial(judge_of(setup.game).describe, words=words)
        check_recordable(setup.rules)
        games = _DEFAULT_GAMES[setup.game.unit] if games is None else games
        self._numbers = range(whole_number("The number of games", games, 1, _MOST_GAMES))
        lineup = setup.lineup([setup.player(player), *setup.rivals], shuffled=True)
        lineup = replace(lineup, recorded=True, describe_position=describe)
        (table,) = EngineChoice("python").load([lineup])
        self._loaded_job = _LoadedCoachingJob(table, checked_effort(effort), words)
        self._name = lineup.players[0].name
        self._judged: list[JudgedGame] = []
        self._wins, self._seconds = 0, 0.0

    @property
    def has_result(self) -> bool:
        """Return whether at least one game has been judged."""
        return bool(self._judged)

    def play(self, workers: Workers, progress: Progress | None = None) -> None:
        """Play and judge the games, and report the progress after each batch."""
        for batch in workers.play(self._loaded_job, self._numbers):
            self._judged += batch.judged
            self._wins, self._seconds = self._wins + batch.wins, workers.seconds
            if progress:
                progress(len(self._judged), len(self._numbers))

    def result(self) -> Advice:
        """Return the advice that follows from the games judged so far."""
        judged = self._judged
        return Advice(
            self._setup,
            self._name,
            games=len(judged),
            wins=self._wins,
            decisions=sum(game.decisions for game in judged),
            habits=significant_habits(judged, self._setup.game.unit, self._words),
            seconds=self._seconds,
            words=self._words,
        )


class _CoachingBatch(NamedTuple):
    """A `_CoachingBatch` holds a batch of judged games, with the coached player's wins in them."""

    judged: list[JudgedGame]
    wins: int
    seconds: float

    @property
    def games(self) -> int:
        """Return the number of games that were played and judged in this batch."""
        return len(self.judged)


@dataclass(frozen=True)
class _CoachingJob:
    """A `_CoachingJob` describes the work of playing a lineup and judging its first player."""

    lineup: Lineup
    effort: float
    words: Words

    is_interactive = False
    needs_numba = True
    tables = 1

    def load(self) -> "_LoadedCoachingJob":
        """Create the players' strategies, and return the job ready to play and judge games."""
        return _LoadedCoachingJob(self.lineup.load(), self.effort, self.words)


class _LoadedCoachingJob:
    """A `_LoadedCoachingJob` has created its strategies, and plays and judges batches of games."""

    is_all_compiled = False
    fewest_games = 1

    def __init__(self, table: LoadedLineup, effort: float, words: Words) -> None:
        """Set up the judging of the first player at `table`, with this effort for the judge."""
        self.job, self._table = _CoachingJob(table.job, effort, words), table
        self.blocks = table.blocks

    def play(
        self, games: range, is_cancelled: Callable[[], bool] = lambda: False
    ) -> _CoachingBatch:
        """Play and judge the games with these numbers. An empty range only warms up the judge."""
        lineup = self.job.lineup
        if not games:
            judge_of(lineup.game).warm_up()
            return _CoachingBatch([], 0, 0.0)
        started, batch = perf_counter(), self._table.play(games)
        if batch.fault is not None:
            reason = translated(error_text(batch.fault), self.job.words)
            raise StrategyError(reason) from batch.fault.__cause__
        judged = []
        for record in parse_records(batch.records):
            seat = GameStreams(lineup.seed, record.number).seating(len(lineup.players)).index(0)
            judged.append(judge_game(record, seat, self.job.effort, self.job.words))
        return _CoachingBatch(judged, sum(batch.tally.wins[0]), perf_counter() - started)
