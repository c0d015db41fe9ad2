"""This module works out who runs a table, and whom the table is waiting for.

It upholds one invariant: whoever is present can always go on. So every wait for a person has a
limit, or the host can end it; and the role of host passes from anyone absent or idle to someone who
is neither, even if that person is only queuing for a seat.
"""

from collections.abc import Set
from dataclasses import dataclass
from functools import cached_property

from karty.web.tables.game import TableGame
from karty.web.tables.people.clocks import Attention
from karty.web.tables.people.presence import Presence, PresenceStatus
from karty.web.tables.seating import Seating


@dataclass(frozen=True)
class Attendance:
    """An `Attendance` answers questions about a table's people at one moment."""

    seating: Seating
    game: TableGame | None
    presence: Presence
    attention: Attention
    ready: Set[str]
    """The people who have asked for a rematch."""

    def status(self, identity: str) -> PresenceStatus:
        """Return a person's presence, counting them as replaced while a bot stands in."""
        if identity in self.attention.played_for:
            return PresenceStatus.REPLACED
        return self.presence.status(identity)

    @cached_property
    def host(self) -> str | None:
        """Return the identity of the host, who is in charge of the table, or None if all are away.

        The host is whoever opened the table or, while they are away or idle, the first person who
        is neither. Seated people come before those in the queue.
        """
        seating = self.seating
        seated = sorted(seating.people, key=lambda each: each != seating.owner)
        staying = [
            each
            for each in dict.fromkeys([*seated, *seating.members])
            if self.presence.status(each) is not PresenceStatus.REPLACED
        ]
        return min(staying, key=lambda each: each in self.attention.idle, default=None)

    @cached_property
    def playing(self) -> list[str]:
        """Return the seated people for whom no bot stands in."""
        people = self.seating.people
        return [each for each in people if self.status(each) is not PresenceStatus.REPLACED]

    @cached_property
    def awaited(self) -> list[str]:
        """Return the people whose move, or whose yes to a rematch, the table is waiting for."""
        game = self.game
        if game is None:
            return []
        if game.match.is_over:
            return [each for each in self.playing if self.ready and each not in self.ready]
        return [each for each in self.playing if self.seating.seat_of(each) == game.match.seat]

    @property
    def possible_hosts(self) -> list[str]:
        """Return the active people who are kept waiting, and who could take over as host."""
        passed_over = {*self.attention.idle, self.host, *self.awaited}
        others = [each for each in self.seating.members if each not in passed_over]
        return [each for each in others if self.status(each) is PresenceStatus.HERE]

    @property
    def inactive(self) -> list[str]:
        """Return the seated or queuing people who have left or are idle."""
        return [
            each
            for each in self.seating.members
            if each in self.attention.idle or self.status(each) is PresenceStatus.REPLACED
        ]

    @property
    def is_paused(self) -> bool:
        """Return whether the game must wait, because none of its people is there to follow it."""
        statuses = [self.status(each) for each in self.seating.people]
        return bool(statuses) and PresenceStatus.HERE not in statuses

    @property
    def watchers(self) -> int:
        """Return the number of people who have the table open, and neither sit nor queue."""
        return len({each.identity for each in self.presence.visitors} - set(self.seating.members))
