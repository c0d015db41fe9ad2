"""This module defines `Record`, which turns a game into JSON Lines and replays it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Self

from msgspec.structs import replace

from karty.catalogue.definition import GameDefinition
from karty.core.errors import InputError, whole_number
from karty.core.match import LogEntry, Match, Outcome, places_by
from karty.core.options import HouseRules
from karty.core.streams import GameStreams, Shuffler, seed_or_fresh
from karty.lab.records.replaying import Replay, split_log
from karty.lab.records.schema import (
    FORMAT,
    MOST_ROUNDS,
    Header,
    RecordedFault,
    RecordedResult,
    StepLine,
    encode,
)


@dataclass(frozen=True)
class Record:
    """A `Record` holds one game, finished or not, with all that is needed to replay it."""

    game: GameDefinition
    rules: HouseRules
    players: tuple[str, ...]
    """The players' names, in the order of their seats."""
    seed: int | None
    number: int
    """The game's number in its run, counted from 0."""
    rounds: int
    log: tuple[LogEntry, ...]
    outcome: Outcome | None
    """The result with the `faults` taken into account, or None while the game is unfinished."""
    faults: tuple[RecordedFault, ...] = ()
    strategies: tuple[str, ...] = ()
    """The PLAYER argument of each seat, if the names do not give it. This is untrusted input."""
    viewpoint: int | None = None
    """The seat of the player for whom the record was made, from which a viewer shows it."""

    @classmethod
    def of(
        cls,
        game: GameDefinition,
        rules: HouseRules,
        players: Iterable[str],
        match: Match,
        *,
        seed: int | None = None,
        number: int = 0,
        rounds: int = 1,
        faults: Iterable[RecordedFault] = (),
        strategies: Iterable[str] = (),
    ) -> Self:
        """Return the record of `match` in its current state."""
        check_recordable(rules)
        whole_number("The number of rounds", rounds, 1, MOST_ROUNDS)
        names, faults = tuple(players), tuple(faults)
        for fault in faults:
            whole_number("The seat of a fault", fault.seat, 0, len(names) - 1)
        log, outcome = tuple(match.log), _final_outcome(match, faults)
        return cls(
            game, rules, names, seed, number, rounds, log, outcome, faults, tuple(strategies)
        )

    def lines(self) -> Iterator[str]:
        """Yield the record's JSON Lines with their line endings. Later moves only append lines."""
        deal, steps = split_log(self.log)
        fits_format_1 = self.viewpoint is None and not any(each.stand_in for each in self.faults)
        header = Header(
            format=1 if fits_format_1 else FORMAT,
            game=self.game.name,
            rules=self.rules.as_dict(),
            players=list(map(_encodable, self.players)),
            strategies=list(map(_encodable, self.strategies)),
            seed=self.seed,
            number=self.number,
            rounds=self.rounds,
            faults=[replace(fault, detail=_encodable(fault.detail)) for fault in self.faults],
            viewpoint=self.viewpoint,
            shuffles=deal,
        )
        yield encode(header)
        yield from _after_header(steps, self.outcome)

    def text(self) -> str:
        """Return the whole record as JSON Lines."""
        return "".join(self.lines())

    def actions(self) -> list[tuple[int, str]]:
        """Return every (seat, action) pair. Action k leads from item k of `steps` to the next."""
        return [(step.seat, step.action) for step in split_log(self.log)[1]]

    def steps(self) -> Iterator[Match]:
        """Yield the match after the deal and after each action, as one object that changes."""
        return (replay.match for replay in self._replayed(None))

    def resume(self, shuffler: Shuffler | None = None) -> Match:
        """Return a match that can be played on from where the record ends.

        Later shuffles come from `shuffler`. Pass an unused one, because it is first advanced past
        the recorded shuffles. The default is the record's own dealing stream, so that a seeded game
        continues as if it had never been interrupted.
        """
        if shuffler is None:
            shuffler = GameStreams(seed_or_fresh(self.seed), self.number).dealing()
        *_, replay = self._replayed(shuffler)
        replay.go_live()
        return replay.match

    def _replayed(self, successor: Shuffler | None) -> Iterator[Replay]:
        """Yield the replay after the deal and each action. `successor` makes later shuffles."""
        deal, steps = split_log(self.log)
        replay = Replay(self.game, self.rules, len(self.players), self.rounds, deal, successor)
        yield replay
        for step in steps:
            replay.take(step)
            yield replay


def lines_since(match: Match, logged: int, faults: Iterable[RecordedFault] = ()) -> list[str]:
    """Return the lines to append to a record written when `match.log` had `logged` entries.

    Unlike `Record.lines`, this costs no more late in a game than early.
    """
    _, steps = split_log(match.log[logged:])
    return list(_after_header(steps, _final_outcome(match, faults))) if steps else []


def _after_header(steps: Iterable[StepLine], outcome: Outcome | None) -> Iterator[str]:
    """Yield the encoded lines of the steps, and then the result's line if there is an outcome."""
    yield from map(encode, steps)
    if outcome is not None:
        yield encode(RecordedResult.of(outcome))


def _final_outcome(match: Match, faults: Iterable[RecordedFault]) -> Outcome | None:
    """Return the outcome with the faults taken into account, or None if the match is not over."""
    return outcome_with_faults(match.outcome(), faults) if match.is_over else None


def check_recordable(rules: HouseRules) -> None:
    """Raise an `InputError` if the rules include custom code, which a record cannot hold."""
    if code := rules.custom_code():
        raise InputError(
            f"A game with {code} cannot be recorded: a record holds no code, "
            "so it could not be replayed."
        )


def outcome_with_faults(outcome: Outcome, faults: Iterable[RecordedFault]) -> Outcome:
    """Return the outcome changed so that seats with a fault score nothing and share last place.

    No other seat's score changes.
    """
    failed = {fault.seat for fault in faults}
    if not failed:
        return outcome
    last = len(outcome.places) + 1
    return outcome._replace(
        scores=tuple(0 if seat in failed else score for seat, score in enumerate(outcome.scores)),
        places=places_by(
            [last if seat in failed else place for seat, place in enumerate(outcome.places)]
        ),
    )


def _encodable(text: str) -> str:
    """Replace the characters that UTF-8 cannot encode, which a name taken from a file may hold."""
    return text.encode(errors="replace").decode()
