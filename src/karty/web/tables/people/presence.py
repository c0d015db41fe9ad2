"""Which pages are open at a table, and who has been gone long enough to be played for."""

import asyncio
from collections.abc import Callable, Iterable
from enum import StrEnum

from karty.web.tables.people.visitor import Visitor


class Status(StrEnum):
    HERE = "here"
    GONE = "gone"
    """Perhaps only reloading."""
    REPLACED = "replaced"


class Presence:
    def __init__(self, grace: float, on_replaced: Callable[[], None]) -> None:
        self.visitors: list[Visitor] = []
        self._grace = grace
        self._on_replaced = on_replaced
        self._awaited: dict[str, asyncio.TimerHandle] = {}

    def status(self, identity: str | None) -> Status:
        if any(visitor.identity == identity for visitor in self.visitors):
            return Status.HERE
        return Status.GONE if identity in self._awaited else Status.REPLACED

    def arrive(self, visitor: Visitor) -> None:
        self.visitors.append(visitor)
        if visitor.identity in self._awaited:
            self._awaited.pop(visitor.identity).cancel()

    def leave(self, visitor: Visitor, *, is_seated: bool) -> None:
        self.visitors.remove(visitor)
        if is_seated and visitor.identity:
            self.wait_for([visitor.identity])

    def wait_for(self, identities: Iterable[str]) -> None:
        loop = asyncio.get_running_loop()
        for identity in identities:
            if self.status(identity) is Status.REPLACED:
                self._awaited[identity] = loop.call_later(self._grace, self._give_up, identity)

    def close(self) -> None:
        for timer in self._awaited.values():
            timer.cancel()

    def _give_up(self, identity: str) -> None:
        del self._awaited[identity]
        self._on_replaced()
