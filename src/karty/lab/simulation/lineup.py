"""Who plays what, and the playing of a batch of its games on either engine."""

from dataclasses import dataclass, replace
from functools import cached_property
from time import perf_counter
from typing import NamedTuple

from karty.bots.specs import PlayerSpec
from karty.core.definition import GameDefinition
from karty.core.errors import StrategyError
from karty.core.kernel.batch import Kernel, KernelBatch
from karty.core.match import Agent
from karty.core.options import HouseRules
from karty.core.referee import play_out, start_game
from karty.core.streams import GameStreams
from karty.core.tally import Tally
from karty.lab.records import Record


class Batch(NamedTuple):
    """What came of some games."""

    tally: Tally
    records: str
    seconds: float
    fault: StrategyError | None = None
    """What cut the batch short. Its game is the last of the `records`, unfinished."""


@dataclass(frozen=True)
class Lineup:
    """All that decides the games of a run. A worker is sent this, and makes its own strategies."""

    game: GameDefinition
    rules: HouseRules
    players: tuple[PlayerSpec, ...]
    seed: int
    shuffled: bool
    recorded: bool = False
    compiled: bool = False

    @cached_property
    def strategies(self) -> list[object]:
        return [player.make(self.game) for player in self.players]

    def on_kernel(self) -> "Lineup":
        return replace(self, compiled=True)

    def play(self, games: range) -> Batch:
        """Play the games with these numbers. With none, this just gets everything ready."""
        kernel = self._kernel if self.compiled else None
        agents = [self.game.agent(strategy) for strategy in self.strategies]
        started = perf_counter()
        records: list[str] = []
        # The kernel keeps no log, so for a record the same game is played by the other engine.
        if kernel is None or self.recorded:
            tally = Tally.empty(len(agents))
            try:
                for number in games:
                    self._play_in_python(number, agents, tally, records)
            except StrategyError as fault:
                return Batch(tally, "".join(records), perf_counter() - started, fault)
        if kernel is not None:
            tally = kernel.play(KernelBatch(self.seed, games, self.shuffled))
        return Batch(tally, "".join(records), perf_counter() - started)

    @cached_property
    def _kernel(self) -> Kernel:
        assert self.game.compiler is not None
        return self.game.compiler.kernel(self.rules, self.strategies)

    def _play_in_python(
        self, number: int, agents: list[Agent], tally: Tally, records: list[str]
    ) -> None:
        game, rules, seats = self.game, self.rules, len(agents)
        streams = GameStreams(self.seed, number)
        order = streams.seating(seats) if self.shuffled else range(seats)
        seated = [agents[player] for player in order]
        names = [self.players[player].name for player in order]
        match = game.start(rules, seats, streams.dealing())
        try:
            start_game(seated, names, streams)
            outcome = play_out(match, seated, names, streams)
        except StrategyError as error:
            again = f"To play just this one: --seed {self.seed} --only {number}"
            raise StrategyError(f"{error}\n  {again}") from error.__cause__
        finally:
            if self.recorded:
                record = Record.of(game, rules, names, match, seed=self.seed, number=number)
                records.append(record.text())
        tally.count(outcome, order, with_places=game.ranks_players(rules))

    def __getstate__(self) -> dict[str, object]:
        return vars(replace(self))  # The fields alone, without what has been made from them.
