"""One game at a table. A move gives a new `TableGame`, which replaces the old once it is stored."""

import random
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Self

from karty.core.errors import IllegalMoveError
from karty.core.match import LogEntry, Match, Shuffle
from karty.core.streams import Shuffler
from karty.lab.records import Record, parse_records
from karty.web.tables.lesson import ArrangedShuffler
from karty.web.tables.screens import SCREENS, WebScreen
from karty.web.tables.seating import Seating


class SystemShuffler:
    """Shuffles by the operating system's randomness: there is no seed to guess or to leak."""

    def shuffle(self, cards: list[Any], /) -> None:
        random.SystemRandom().shuffle(cards)


@dataclass(frozen=True)
class TableGame:
    record: Record
    match: Match
    """Never changed: moves are made on a copy."""
    public: Match
    """What seats off turn are shown: `match`, or an earlier position while that one is private."""
    interruptions: tuple[tuple[int, str], ...] = ()
    """The calls made out of turn since `public`, each with its seat."""

    @classmethod
    def deal(cls, seating: Seating, shuffler: Shuffler) -> Self:
        definition, rules, rounds = seating.definition, seating.house_rules, seating.rounds
        names = [player.name for player in seating.players]
        shuffler = ArrangedShuffler() if seating.is_lesson else shuffler
        match = definition.start(rules, len(names), shuffler, rounds)
        record = Record.of(definition, rules, names, match, number=seating.number, rounds=rounds)
        return cls(record, match, match)

    @classmethod
    def resume(cls, text: str, shuffler: Shuffler) -> Self:
        record = earlier = next(parse_records(text))
        match = public = record.resume(shuffler)
        while SCREENS[record.game.area].is_private(public):
            last = max(at for at, entry in enumerate(earlier.log) if not isinstance(entry, Shuffle))
            earlier = replace(earlier, log=earlier.log[:last])
            public = earlier.resume(shuffler)
        since = [each for each in record.log[len(earlier.log) :] if not isinstance(each, Shuffle)]
        return cls(record, match, public, tuple(each for each in since if each[0] != match.seat))

    @property
    def screen(self) -> WebScreen:
        return SCREENS[self.record.game.area]

    @property
    def is_private(self) -> bool:
        return self.public is not self.match

    def seen_by(self, seat: int | None) -> Match:
        return self.match if seat == self.match.seat else self.public

    def question(self, seat: int | None) -> str | None:
        """Names the decision that `seat` faces, by counting its own moves and nobody else's."""
        if seat != self.match.seat or self.match.is_over:
            return None
        return f"{self.record.number}.{self._moves_of(self.record.log, seat)}"

    @property
    def public_turn(self) -> tuple[int, int, int]:
        """Names the decision that everyone knows to be due."""
        seat = self.public.seat
        return self.record.number, seat, self._moves_of(self.public.log, seat)

    def after(self, actions: Sequence[str], seat: int) -> Self:
        match = self.match.copy()
        match.apply_move(actions, seat)
        return self.at(match)

    def at(self, match: Match) -> Self:
        """The game once it has come to `match`."""
        was = self.record
        record = Record.of(
            was.game, was.rules, was.players, match, number=was.number, rounds=was.rounds
        )
        if self.screen.is_private(match):
            return replace(self, record=record, match=match)
        return type(self)(record, match, match)

    def after_interruption(self, call: str, seat: int) -> Self:
        """A call out of turn: all hear it at once, but see what it does when the turn ends.

        It is judged by what is public, and is treated alike whether or not the player on turn has
        secretly drawn a card that fits. Any difference would betray that card.
        """
        interruptions, trial = (*self.interruptions, (seat, call)), self.public.copy()
        for by, action in interruptions:
            trial.apply(action, by)
        game = self
        with suppress(IllegalMoveError):  # It comes too late, as the end of the turn will show.
            game = self.after([call], seat)
        return replace(game, public=self.public, interruptions=interruptions)

    def events_caused(self, earlier: "TableGame", seat: int) -> list[int]:
        """The numbers of the events about `seat` that are new to it since the `earlier` game."""
        told = len(earlier.seen_by(seat).events((seat,)))
        events = enumerate(self.match.events((seat,))[told:], told + 1)
        return [number for number, event in events if event.seat == seat]

    def lines_since(self, earlier: "TableGame | None") -> list[tuple[int, str]]:
        """The numbered lines that this game's record has and the `earlier` one's lacks."""
        if earlier is None:
            return list(enumerate(self.record.lines()))
        log = earlier.record.log
        stored = 1 + sum(not isinstance(entry, Shuffle) for entry in log)
        # Only what is new is encoded, so that a move costs no more late in a game than early.
        _header, *lines = replace(self.record, log=self.record.log[len(log) :]).lines()
        return list(enumerate(lines, stored))

    def _moves_of(self, log: Sequence[LogEntry], seat: int) -> int:
        own = (entry[1] for entry in log if not isinstance(entry, Shuffle) and entry[0] == seat)
        return sum(not self.screen.is_call(action) for action in own)
