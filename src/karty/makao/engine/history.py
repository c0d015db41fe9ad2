"""The events that a view may see, which are copied only when they are asked for."""

from typing import Protocol

from karty.makao.engine.events import Event


class EventLog(Protocol):
    """A game's events. It only ever grows, as a list does that is appended to."""

    def __len__(self) -> int: ...

    def __getitem__(self, places: slice, /) -> list[Event]: ...


class History:
    """The events of a game up to one moment. Later ones do not change it."""

    __slots__ = ("_length", "_log")

    def __init__(self, log: EventLog) -> None:
        self._log, self._length = log, len(log)

    def since(self, start: int) -> tuple[Event, ...]:
        return tuple(self._log[start : self._length])

    def __len__(self) -> int:
        return self._length

    def __eq__(self, other: object) -> bool:
        return self.since(0) == other.since(0) if isinstance(other, History) else NotImplemented

    def __reduce__(self) -> tuple[type["History"], tuple[list[Event]]]:
        return History, (list(self.since(0)),)

    def __repr__(self) -> str:
        return f"<{self._length} events>"
