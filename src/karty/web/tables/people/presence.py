"""This module tracks the pages open at a table, and who has been away so long that a bot plays."""

import asyncio
from collections.abc import Callable, Iterable
from enum import StrEnum

from karty.web.tables.people.visitor import Visitor


class PresenceStatus(StrEnum):
    """A `PresenceStatus` says whether a person is here, briefly gone, or replaced by a bot."""

    HERE = "here"
    GONE = "gone"
    """The status of a person who left a moment ago, and is perhaps only reloading the page."""
    REPLACED = "replaced"


class Presence:
    """`Presence` lists a table's visitors, and waits `grace` seconds for a player who leaves."""

    def __init__(self, grace: float, on_replaced: Callable[[], None]) -> None:
        """Set up an empty list of the pages that are open at a table.

        A person who leaves has `grace` seconds to return. Then `on_replaced` is called, and
        a bot may play for them.
        """
        self.visitors: list[Visitor] = []
        self._grace = grace
        self._on_replaced = on_replaced
        self._grace_timers: dict[str, asyncio.TimerHandle] = {}

    def status(self, identity: str | None) -> PresenceStatus:
        """Return whether this person is here, gone but still waited for, or replaced."""
        if any(visitor.identity == identity for visitor in self.visitors):
            return PresenceStatus.HERE
        return PresenceStatus.GONE if identity in self._grace_timers else PresenceStatus.REPLACED

    def arrive(self, visitor: Visitor) -> None:
        """Add a visitor, and stop waiting for that person to return."""
        self.visitors.append(visitor)
        if visitor.identity in self._grace_timers:
            self._grace_timers.pop(visitor.identity).cancel()

    def leave(self, visitor: Visitor, *, is_member: bool) -> None:
        """Remove a visitor. If their last page closes, a member's grace period starts."""
        self.visitors.remove(visitor)
        if is_member and visitor.identity:
            self.wait_for([visitor.identity])

    def wait_for(self, identities: Iterable[str]) -> None:
        """Start a grace period for each of these people who is absent and has none running."""
        loop = asyncio.get_running_loop()
        for identity in identities:
            if self.status(identity) is PresenceStatus.REPLACED:
                self._grace_timers[identity] = loop.call_later(self._grace, self._give_up, identity)

    def close(self) -> None:
        """Cancel the timers of all grace periods."""
        for timer in self._grace_timers.values():
            timer.cancel()

    def _give_up(self, identity: str) -> None:
        """End a person's grace period, so that a bot replaces them."""
        del self._grace_timers[identity]
        self._on_replaced()
