"""This module describes a table of players, and plays batches of its games on either engine."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from time import perf_counter
from typing import TYPE_CHECKING, Any, NamedTuple

from karty.bots.forgetting import load_player
from karty.bots.specs import PlayerSpec
from karty.catalogue.definition import GameDefinition
from karty.compiled.batch import EngineCosts, Kernel, KernelBatch, SeatError
from karty.core.errors import StrategyError, error_text
from karty.core.match import Match, Outcome
from karty.core.options import HouseRules
from karty.core.referee import STRATEGY_FAULTS, play_to_end, strategy_error
from karty.core.streams import MAX_GAME_NUMBER, GameStreams
from karty.core.tally import Tally
from karty.core.translatable import joined
from karty.lab.records import Record
from karty.lab.simulate.narration import NarratedAgent, Narrator
from karty.lab.simulate.repeating import RepeatAdvice
from karty.lab.simulate.users_code import GlobalGenerators, silenced
from karty.lab.workers.blocks import Blocks
from karty.text.translation import translatable

if TYPE_CHECKING:
    from karty.lab.simulate.rows import GameRows

_LOADING_GAME_NUMBER = MAX_GAME_NUMBER + 1
"""The stand-in for a game's number in the seed of `random` while the first player is made."""


class BatchResult(NamedTuple):
    """A `BatchResult` holds the tally, the records and the duration of one batch of games."""

    tally: Tally
    records: str
    seconds: float
    fault: StrategyError | None = None
    """The error that ended the batch early, if any.

    The failed game is then the last of the `records`, and the tally is empty.
    """
    rows: "GameRows | None" = None

    @property
    def games(self) -> int:
        """Return the number of games in the batch's tally."""
        return self.tally.games

    @property
    def decisions(self) -> int:
        """Return the number of decisions in the batch's games."""
        return self.tally.decisions


@dataclass(frozen=True)
class Lineup:
    """A `Lineup` holds all that determines a table's games: the game, rules, players and seed.

    A worker is sent the lineup, and creates its own strategies from it.
    """

    game: GameDefinition
    rules: HouseRules
    players: tuple[PlayerSpec, ...]
    seed: int
    shuffled: bool
    """Whether each game's players are seated in a random order."""
    recorded: bool = False
    compiled: bool = False
    narrated: bool = False
    rows_until: int = 0
    """The game number below which a batch must begin to return a row of results for each game."""
    repeat_advice: RepeatAdvice = field(default_factory=RepeatAdvice)
    describe_position: Callable[[Any], str] = str
    """The function that puts a view into words, for the error about a strategy's fault."""

    tables = 1

    @property
    def is_interactive(self) -> bool:
        """Return whether any of the players asks a person for its moves."""
        return any(player.is_interactive for player in self.players)

    @property
    def needs_numba(self) -> bool:
        """Return whether the games run on the compiled engine, so a worker must load Numba."""
        return self.compiled

    def load(self) -> "LoadedLineup":
        """Create the players' strategies, and return the lineup ready to play."""
        return LoadedLineup(self)


class LoadedLineup:
    """A `LoadedLineup` is a lineup with its strategies, ready to play one batch after another."""

    def __init__(self, lineup: Lineup) -> None:
        """Create the strategies of the lineup's players."""
        self.job = lineup
        self.generators = GlobalGenerators(lineup.players)
        seed = partial(self.generators.seed, lineup.seed)  # A constructor may draw from `random`.
        with self.generators.borrowed():
            players = [
                load_player(player, lineup.game, partial(seed, _LOADING_GAME_NUMBER + place))
                for place, player in enumerate(lineup.players)
            ]
        self._blocks = Blocks(players)
        self.strategies = self._blocks.strategies

    @property
    def blocks(self) -> Sequence[Blocks]:
        """Return the blocks of this one table."""
        return [self._blocks]

    def move_to_kernel(self) -> None:
        """Have the compiled engine play this table's further games."""
        self.job = replace(self.job, compiled=True)

    def costs(self) -> EngineCosts:
        """Estimate what the compiled engine saves and costs at this table."""
        assert self.job.game.compiler is not None
        return self.job.game.compiler.costs(self.strategies, is_recorded=self.job.recorded)

    @property
    def is_all_compiled(self) -> bool:
        """Return whether the games run no Python code, so threads can play them in parallel."""
        lineup, compiler = self.job, self.job.game.compiler
        if compiler is None or not lineup.compiled or lineup.recorded:
            return False
        return not compiler.calls_python(self.strategies)

    @cached_property
    def kernel(self) -> Kernel:
        """Return the compiled engine for these rules and strategies, built on first use."""
        assert self.job.game.compiler is not None
        return self.job.game.compiler.kernel(self.job.rules, self.strategies)

    @property
    def fewest_games(self) -> int:
        """Return the smallest batch size at which this table plays efficiently."""
        is_batched = self.job.compiled and not self.job.recorded
        return getattr(self.kernel, "fewest_games", 1) if is_batched else 1

    def play(self, games: range, is_cancelled: Callable[[], bool] = lambda: False) -> BatchResult:
        """Play the games with these numbers. An empty range only gets the engine ready."""
        if self.is_all_compiled:
            return _BatchPlayer(self).play(games, [games], is_cancelled)
        with self.generators.borrowed():
            parts = self._blocks.parts(games, self._play_lead_in)
            try:
                return _BatchPlayer(self).play(games, parts, is_cancelled)
            finally:
                self._blocks.end_batch()

    def _play_lead_in(self, games: range) -> None:
        """Play these games unseen, only so that the strategies remember them."""
        if not self.job.is_interactive:
            unseen = replace(self.job, recorded=False, narrated=False, rows_until=0)
            with silenced():
                _BatchPlayer(self, unseen).play(games, [games], lambda: False)


class _BatchPlayer:
    """A `_BatchPlayer` plays one batch. Both engines call the same hooks around each game."""

    def __init__(self, loaded: LoadedLineup, lineup: Lineup | None = None) -> None:
        """Prepare to play one batch at this table. `lineup` may replace the table's own."""
        self._loaded, self._lineup = loaded, lineup or loaded.job
        self._records: list[str] = []
        self._number = 0
        self._order: Sequence[int] = ()
        self._rows: GameRows | None = None

    def play(
        self, games: range, parts: Iterable[range], is_cancelled: Callable[[], bool]
    ) -> BatchResult:
        """Play the games, in these parts. A strategy's failure is returned as the `fault`."""
        lineup, players = self._lineup, len(self._lineup.players)
        if games.start < lineup.rows_until:
            from karty.lab.simulate.rows import GameRows

            self._rows = GameRows(games, players)
        started, fault, tally = perf_counter(), None, Tally.empty(players)
        try:
            for part in parts:
                self._agents = [lineup.game.agent(each) for each in self._loaded.strategies]
                if lineup.compiled:
                    tally += self._play_on_kernel(part, is_cancelled)
                else:
                    tally += self._play_in_python(part)
        except StrategyError as error:
            again = lineup.repeat_advice.for_game(lineup.seed, self._number)
            tally = Tally.empty(players)
            advice = translatable("fault.repeat", command=again)
            fault = StrategyError(joined(error_text(error), advice))
            fault.__cause__ = error.__cause__
        seconds = perf_counter() - started
        return BatchResult(tally, "".join(self._records), seconds, fault, self._rows)

    def _play_in_python(self, games: range) -> Tally:
        """Play the games with these numbers on the Python engine, and return their tally."""
        lineup, seats = self._lineup, len(self._agents)
        game, tally = lineup.game, Tally.empty(seats)
        for number in games:
            streams = GameStreams(lineup.seed, number)
            order = streams.seating(seats) if lineup.shuffled else range(seats)
            match = game.start(lineup.rules, seats, streams.dealing())
            try:
                self._before_game(number, order)
                outcome = self._play_to_end(match, streams)
            finally:
                if lineup.recorded:
                    self._record(match)
            tally.count(outcome, order, with_places=game.ranks_players(lineup.rules))
            if self._rows is not None:
                self._rows.fill_row(number, outcome, order)
        return tally

    def _play_to_end(self, match: Match, streams: GameStreams) -> Outcome:
        """Play a match to its end in Python, and print its moves if the lineup is narrated."""
        seated, names = [self._agents[player] for player in self._order], self._names()
        if not self._lineup.narrated:
            return play_to_end(match, seated, names, streams, self._lineup.describe_position)
        narrator = Narrator(match, self._lineup.rules, names)
        try:
            return play_to_end(
                match, [NarratedAgent(one, narrator) for one in seated], names, streams
            )
        finally:
            narrator.catch_up()

    def _play_on_kernel(self, games: range, is_cancelled: Callable[[], bool]) -> Tally:
        """Play these games on the compiled engine, and return their tally.

        A Python strategy's fault is raised as a `StrategyError`, as on the Python engine.
        """
        lineup = self._lineup
        after_game = self._record if lineup.recorded else None
        rows = None if self._rows is None else self._rows.numbers_of(games)
        batch = KernelBatch(
            lineup.seed,
            games,
            lineup.shuffled,
            self._before_game,
            after_game,
            is_cancelled,
            rows,
            leaves_views=any(player.is_object for player in lineup.players),
        )
        try:
            return self._loaded.kernel.play(batch)
        except SeatError as error:
            fault, player = error.__cause__ or error, self._order[error.seat]
            raise self._strategy_error(player, fault, error.hook, error.view) from fault

    def _before_game(self, number: int, order: Sequence[int]) -> None:
        """Store the game's number and seating, seed `random`, and call every `start_game`."""
        self._number, self._order = number, order
        self._loaded.generators.seed(self._lineup.seed, number)
        agents = self._agents
        try:
            for player in order:
                agents[player].start_game()
        except STRATEGY_FAULTS as fault:
            raise self._strategy_error(player, fault, "start_game") from fault

    def _record(self, match: Match) -> None:
        """Add the match to the batch's records."""
        lineup = self._lineup
        record = Record.of(
            lineup.game, lineup.rules, self._names(), match, seed=lineup.seed, number=self._number
        )
        self._records.append(record.text())

    def _names(self) -> list[str]:
        """Return the players' names in the current game's seating order."""
        return [self._lineup.players[player].name for player in self._order]

    def _strategy_error(
        self, player: int, fault: BaseException, hook: str, view: object = None
    ) -> StrategyError:
        """Return the error that reports this player's failure in `hook` during the current game."""
        name, strategy = self._lineup.players[player].name, self._agents[player].strategy
        streams = GameStreams(self._lineup.seed, self._number)
        position = None if view is None else self._lineup.describe_position(view)
        return strategy_error(name, strategy, fault, hook, streams, position)
