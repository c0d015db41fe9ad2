"""One game at a table. A move gives a new `Game`, which replaces the old once it is stored."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, Self

from karty.core.match import Match, Shuffle
from karty.core.streams import Shuffler
from karty.lab.records import Record, parse_records
from karty.web.tables.screens import SCREENS, Screen
from karty.web.tables.seating import Seating


class SystemShuffler:
    """Shuffles by the operating system's randomness: there is no seed to guess or to leak."""

    def shuffle(self, cards: list[Any], /) -> None:
        random.SystemRandom().shuffle(cards)


@dataclass(frozen=True)
class Game:
    record: Record
    match: Match
    """Never changed: moves are made on a copy."""
    public: Match
    """What seats off turn are shown: `match`, or an earlier position while that one is private."""

    @classmethod
    def deal(cls, seating: Seating, shuffler: Shuffler) -> Self:
        definition, rules, rounds = seating.definition, seating.house_rules, seating.rounds
        names = [player.name for player in seating.players]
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
        return cls(record, match, public)

    @property
    def screen(self) -> Screen:
        return SCREENS[self.record.game.area]

    @property
    def is_private(self) -> bool:
        return self.public is not self.match

    def seen_by(self, seat: int | None) -> Match:
        return self.match if seat == self.match.seat else self.public

    def question(self, seat: int | None) -> str | None:
        """Names the decision that `seat` faces, by counting its own actions and nobody else's."""
        if seat != self.match.seat or self.match.is_over:
            return None
        own = sum(not isinstance(entry, Shuffle) and entry[0] == seat for entry in self.record.log)
        return f"{self.record.number}.{own}"

    def after(self, actions: Sequence[str], seat: int) -> Self:
        match, was = self.match.copy(), self.record
        match.apply_move(actions, seat)
        record = Record.of(
            was.game, was.rules, was.players, match, number=was.number, rounds=was.rounds
        )
        return type(self)(record, match, self.public if self.screen.is_private(match) else match)

    def lines_since(self, earlier: "Game | None") -> list[tuple[int, str]]:
        """The numbered lines that this game's record has and the `earlier` one's lacks."""
        log = earlier.record.log if earlier else ()
        stored = bool(earlier) + sum(not isinstance(entry, Shuffle) for entry in log)
        return list(islice(enumerate(self.record.lines()), stored, None))
