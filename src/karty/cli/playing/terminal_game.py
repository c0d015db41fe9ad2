"""This module runs one game in the terminal, in which people and bots take their turns."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import replace

from karty.bots.specs import BuiltInPlayer
from karty.catalogue.definition import GameDefinition
from karty.cli.output import prints_diverted
from karty.cli.playing.audience import Audience, SharedKeyboard
from karty.cli.playing.seats import TerminalSeat
from karty.cli.playing.warm_up import WarmUp
from karty.cli.screens import screen_class
from karty.cli.screens.terminal import Terminal
from karty.core.errors import StrategyError
from karty.core.match import Agent, Match
from karty.core.options import HouseRules
from karty.core.referee import Referee, describe_fault, start_game
from karty.core.streams import GameStreams, seed_or_fresh
from karty.lab.records import Record, lines_since, outcome_with_faults


def deal(
    game: GameDefinition,
    rules: HouseRules,
    seats: Sequence[TerminalSeat],
    streams: GameStreams,
    rounds: int,
) -> Record:
    """Deal a new game, and return it as a record that has no actions yet."""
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
    """A `TerminalGame` plays one game in the terminal, from the point where its record ends.

    A new game and a resumed one are therefore played alike.
    """

    def __init__(self, record: Record, seats: Sequence[TerminalSeat], terminal: Terminal) -> None:
        """Resume the game in `record`, and create its screen and an agent for each seat."""
        self._start, self.seats = record, seats
        self._match = record.resume()
        self._logged, self._outcome = len(record.log), record.outcome
        self.streams = GameStreams(seed_or_fresh(record.seed), record.number)
        self.people = [at for at, seat in enumerate(seats) if seat.spec.is_interactive]
        you = self.people[0] if len(self.people) == 1 else None
        self.screen = screen_class(record.game)(
            terminal, record.rules, record.players, record.rounds, you
        )
        with prints_diverted():
            self.agents = [self._agent(seat) for seat in seats]
            start_game(self.agents, record.players, self.streams)

    @property
    def record(self) -> Record:
        """Return the record of the game up to its last complete move."""
        log = tuple(self._match.log[: self._logged])
        return replace(self._start, log=log, outcome=self._outcome)

    def play(self, save: Callable[[list[str]], None], warm_up: WarmUp) -> None:
        """Play the game to its end, and show the result.

        After each move, `save` is called with the lines that the move adds to the record.
        """
        match, audience = self._match, self._audience()
        if self._start.actions():
            audience.skip_to_recent()
        try:
            _TerminalReferee(
                self, match, audience, warm_up, lambda: save(self._commit_move())
            ).play()
            audience.catch_up()
        finally:
            audience.leave()
        self.screen.show_result(self.record, match.hands, range(len(self.seats)))

    def _agent(self, seat: TerminalSeat) -> Agent:
        """Create the agent that decides for this seat. A person's agent uses this game's screen."""
        game, spec = self._start.game, seat.spec
        if isinstance(spec, BuiltInPlayer) and spec.is_interactive:
            return game.agent(spec.built_in.make(self.screen))
        return game.agent(spec.make(game))

    def _audience(self) -> Audience:
        """Create the audience: a `SharedKeyboard` if several people must hide their cards."""
        if len(self.people) > 1 and self.screen.has_secrets:
            return SharedKeyboard(self.screen, self._match, self.people, self.screen.help)
        return Audience(self.screen, self._match, self.people)

    def _commit_move(self) -> list[str]:
        """Include the move just made in `record`, and return the lines that it adds to the file."""
        match, faults = self._match, self._start.faults
        lines = lines_since(match, self._logged, faults)
        outcome = outcome_with_faults(match.outcome(), faults) if match.is_over else None
        self._logged, self._outcome = len(match.log), outcome
        return lines


class _TerminalReferee(Referee):
    """This referee keeps the audience up to date, and has each move saved."""

    def __init__(
        self,
        game: TerminalGame,
        match: Match,
        audience: Audience,
        warm_up: WarmUp,
        save: Callable[[], None],
    ) -> None:
        """Set up a referee for a game in the terminal, which calls `save` after each move.

        `audience` narrates the events, and `warm_up` supplies a stand-in for a bot that is not
        ready yet.
        """
        super().__init__(match)
        self._game, self._audience, self._warm_up, self._save = game, audience, warm_up, save
        self._last_mover: int | None = None

    def before_move(self, seat: int) -> None:
        """Bring the screen up to date, and choose the agent that makes this seat's move."""
        game = self._game
        if seat in game.people:
            self._audience.before_asking(seat)
        elif seat != self._last_mover:
            # A bot's turn is narrated in one piece, since a pause in the middle of it would
            # reveal that the card it drew is playable.
            self._audience.catch_up()
        self._agent = self._warm_up.agent_for_move(game.seats[seat].spec, game.agents[seat])

    def move(self, seat: int) -> None:
        """Ask the seat's agent for a move, and make it. A bot's prints go to standard error."""
        game, match = self._game, self.match
        view = match.view(seat, game.streams.decision(seat, len(match.log)))
        with nullcontext() if seat in game.people else prints_diverted():
            match.apply_move(self._agent.decide(view))

    def on_fault(self, seat: int, fault: BaseException) -> None:
        """Stop the game: raise a `StrategyError` for a bot, or the error itself for a person."""
        if seat in self._game.people:
            raise fault
        hook = self._agent.hook(self.match.view(seat))
        report = describe_fault(fault, self._agent.strategy, hook)
        raise StrategyError(f"{self._game.screen.names[seat]} {report}") from fault

    def after_move(self, seat: int) -> None:
        """Remember which seat has moved, and save the move."""
        self._last_mover = seat
        self._save()
