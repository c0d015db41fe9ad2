"""One game at the terminal: people and bots take their turns."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from karty.bots.specs import BuiltInPlayer
from karty.cli.output import prints_diverted
from karty.cli.playing.audience import Audience, SharedKeyboard
from karty.cli.playing.seats import Seat
from karty.cli.playing.warm_up import WarmUp
from karty.cli.screens import screen_class
from karty.cli.screens.terminal import Terminal
from karty.core.definition import GameDefinition
from karty.core.errors import StrategyError
from karty.core.match import Agent
from karty.core.options import HouseRules
from karty.core.referee import STRATEGY_FAULTS, describe_fault, start_game
from karty.core.streams import GameStreams, seed_or_fresh
from karty.lab.records import Record, outcome_with_faults
from karty.text.dialogue import help_text


def deal(
    game: GameDefinition,
    rules: HouseRules,
    seats: Sequence[Seat],
    streams: GameStreams,
    rounds: int,
) -> Record:
    """A new game, as a record with no action yet."""
    return Record.of(
        game,
        rules,
        [seat.spec.name for seat in seats],
        game.start(rules, len(seats), streams.dealing(), rounds),
        seed=streams.seed,
        number=streams.number,
        rounds=rounds,
        strategies=[seat.argument for seat in seats],
    )


class TerminalGame:
    """One game, from where its record ends. A new game and a resumed one are played alike."""

    def __init__(self, record: Record, seats: Sequence[Seat], terminal: Terminal) -> None:
        self.record, self.seats = record, seats
        self._match = record.resume()
        self._streams = GameStreams(seed_or_fresh(record.seed), record.number)
        self._people = [at for at, seat in enumerate(seats) if seat.spec.is_interactive]
        you = self._people[0] if len(self._people) == 1 else None
        self.screen = screen_class(record.game)(
            terminal, record.rules, record.players, record.rounds, you
        )
        with prints_diverted():
            self._agents = [self._agent(seat) for seat in seats]
            start_game(self._agents, record.players, self._streams)

    def play(self, save: Callable[[Record], None], warm_up: WarmUp) -> None:
        match, audience = self._match, self._audience()
        if self.record.actions():
            audience.skip_to_recent()
        save(self.record)
        mover = None
        try:
            while not match.is_over:
                seat = match.seat
                if seat in self._people:
                    audience.call(seat)
                elif seat != mover:  # A bot's turn is told whole, so that it betrays no doubt.
                    audience.catch_up()
                self._move(seat, warm_up.mover(self.seats[seat].spec, self._agents[seat]))
                mover = seat
                self._note_move()
                save(self.record)
            audience.catch_up()
        finally:
            audience.leave()
        self.screen.show_result(self.record, match, range(len(self.seats)))

    def help(self) -> str:
        return help_text(self.screen.words, self.record.game.area, self.record.rules)

    def _agent(self, seat: Seat) -> Agent:
        game, spec = self.record.game, seat.spec
        if isinstance(spec, BuiltInPlayer) and spec.is_interactive:
            return game.agent(spec.built_in.make(self.screen))
        return game.agent(spec.make(game))

    def _audience(self) -> Audience:
        if len(self._people) > 1 and self.screen.has_secrets:
            return SharedKeyboard(self.screen, self._match, self._people, self.help)
        return Audience(self.screen, self._match, self._people)

    def _move(self, seat: int, agent: Agent) -> None:
        match = self._match
        view = match.view(seat, self._streams.decision(seat, len(match.log)))
        if seat in self._people:
            match.apply_move(agent.decide(view))
            return
        try:
            with prints_diverted():
                match.apply_move(agent.decide(view))
        except STRATEGY_FAULTS as fault:
            report = describe_fault(fault, agent.strategy, agent.hook(view))
            raise StrategyError(f"{self.screen.names[seat]} {report}") from fault

    def _note_move(self) -> None:
        match = self._match
        outcome = outcome_with_faults(match.outcome(), self.record.faults)
        self.record = replace(
            self.record, log=tuple(match.log), outcome=outcome if match.is_over else None
        )
