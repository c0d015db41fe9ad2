"""This module holds one game at a table, and tracks how much of it the other seats may see."""

import random
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Self

from karty.core.errors import IllegalMoveError
from karty.core.match import LogEntry, Match, Shuffle
from karty.core.streams import Shuffler
from karty.lab.records import Record, RecordedFault, parse_records
from karty.web.tables.lesson import ArrangedShuffler
from karty.web.tables.screens import SCREENS, WebScreen
from karty.web.tables.seating import Seating


class SystemShuffler:
    """This shuffler uses the operating system's randomness, so no seed can be guessed or leak."""

    def shuffle(self, cards: list[Any], /) -> None:
        """Shuffle the cards in place, with the operating system's randomness."""
        random.SystemRandom().shuffle(cards)


@dataclass(frozen=True)
class TableGame:
    """A `TableGame` is an immutable snapshot of a game at a table, with its record.

    A move gives a new `TableGame`, which replaces the old one once it is stored. A position is
    *private* if the other seats would learn a secret just from seeing that play has paused there.
    """

    record: Record
    match: Match
    """The true position. It is never changed: moves are made on a copy."""
    public: Match
    """The position shown to seats off turn: `match`, or an earlier one while that is private."""
    interruptions: tuple[tuple[int, str], ...] = ()
    """The calls made out of turn since `public`, each with its seat."""

    @classmethod
    def deal(cls, seating: Seating, shuffler: Shuffler) -> Self:
        """Deal a new game for this seating. The guided game gets its arranged deck."""
        definition, rules, rounds = seating.definition, seating.house_rules, seating.rounds
        names = [player.name for player in seating.players]
        shuffler = ArrangedShuffler() if seating.is_lesson else shuffler
        match = definition.start(rules, len(names), shuffler, rounds)
        record = Record.of(definition, rules, names, match, number=seating.number, rounds=rounds)
        return cls(record, match, match)

    @classmethod
    def resume(cls, text: str, shuffler: Shuffler) -> Self:
        """Rebuild a game from the text of its record, including its last public position."""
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
        """Return the `WebScreen` that turns games of this family into data for the page."""
        return SCREENS[self.record.game.area]

    @property
    def is_private(self) -> bool:
        """Return whether the seats off turn are being shown an earlier position."""
        return self.public is not self.match

    @property
    def finished_seats(self) -> list[int]:
        """Return the seats known to have finished while others play on, best first.

        A bot that has failed is left out, since it takes the last place.
        """
        return [seat for seat in self.screen.finished_seats(self.public) if not self.fault_of(seat)]

    def seen_by(self, seat: int | None) -> Match:
        """Return the true position for the seat on turn, and the public one for anyone else."""
        return self.match if seat == self.match.seat else self.public

    def question(self, seat: int | None) -> str | None:
        """Return an id for the decision that `seat` faces, or None if it faces none.

        The id counts only the seat's own actions, so it reveals nothing about anyone else's.
        """
        if seat != self.match.seat or self.match.is_over:
            return None
        return f"{self.record.number}.{self._count_actions(self.record.log, seat)}"

    @property
    def public_turn(self) -> tuple[int, int, int]:
        """Return a key that identifies the decision that everyone knows to be due."""
        seat = self.public.seat
        return self.record.number, seat, self._count_actions(self.public.log, seat)

    def after(self, actions: Sequence[str], seat: int) -> Self:
        """Return the game after `seat` makes the move that consists of these actions."""
        match = self.match.copy()
        match.apply_move(actions, seat)
        return self.with_match(match)

    def with_match(self, match: Match) -> Self:
        """Return the game advanced to `match`, which becomes public unless it is private."""
        was = self.record
        record = Record.of(
            was.game,
            was.rules,
            was.players,
            match,
            number=was.number,
            rounds=was.rounds,
            faults=was.faults,
        )
        if self.screen.is_private(match):
            return replace(self, record=record, match=match)
        return type(self)(record, match, match)

    def with_fault(self, kind: str, reason: str, stand_in: str) -> Self:
        """Return the game with a fault of the seat on turn, for which `stand_in` now plays."""
        record = self.record
        fault = RecordedFault(self.match.seat, kind, len(record.actions()), reason, stand_in)
        return replace(self, record=replace(record, faults=(*record.faults, fault)))

    def with_seat_given_up(self, seat: int) -> Self:
        """Return the game with a name for this seat that says that a bot has taken it over."""
        names = list(self.record.players)
        names[seat] += " → bot"
        return replace(self, record=replace(self.record, players=tuple(names)))

    def fault_of(self, seat: int) -> RecordedFault | None:
        """Return the fault of the `--bot` strategy in this seat, or None if it has had none."""
        return next((fault for fault in self.record.faults if fault.seat == seat), None)

    def after_interruption(self, call: str, seat: int) -> Self:
        """Return the game after `seat` makes a call out of turn.

        Everyone hears the call at once, but sees its effect only when the turn ends. It is checked
        against the public position, and is treated alike whether or not the player on turn has
        secretly drawn a card that fits. Any difference would betray that card.
        """
        interruptions, trial = (*self.interruptions, (seat, call)), self.public.copy()
        for by, action in interruptions:
            trial.apply(action, by)
        game = self
        with suppress(IllegalMoveError):  # The call is too late, as the turn's end will show.
            game = self.after([call], seat)
        return replace(game, public=self.public, interruptions=interruptions)

    def events_caused(self, earlier: "TableGame", seat: int) -> list[int]:
        """Return the numbers of the events about `seat` that are new to it since `earlier`."""
        known = len(earlier.seen_by(seat).events((seat,)))
        events = enumerate(self.match.events((seat,))[known:], known + 1)
        return [number for number, event in events if event.seat == seat]

    def lines_since(self, earlier: "TableGame | None") -> list[tuple[int, str]]:
        """Return the numbered lines of this game's record that are new since `earlier`."""
        if earlier is None:
            return list(enumerate(self.record.lines()))
        log = earlier.record.log
        stored = 1 + sum(not isinstance(entry, Shuffle) for entry in log)
        # Only what is new is encoded, so that a move costs no more late in a game than early.
        _header, *lines = replace(self.record, log=self.record.log[len(log) :]).lines()
        # Faults and names are in the header, which is stored again if they change.
        now, was = self.record, earlier.record
        is_same = (now.faults, now.players) == (was.faults, was.players)
        header = [] if is_same else [(0, next(now.lines()))]
        return [*header, *enumerate(lines, stored)]

    def _count_actions(self, log: Sequence[LogEntry], seat: int) -> int:
        """Count the seat's actions in the log, leaving out its calls."""
        own = (entry[1] for entry in log if not isinstance(entry, Shuffle) and entry[0] == seat)
        return sum(not self.screen.is_call(action) for action in own)
