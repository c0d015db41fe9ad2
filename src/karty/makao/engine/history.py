"""A history gives a view the events so far, and copies them only when they are read."""

from typing import Protocol

from karty.makao.engine.events import Event


class EventLog(Protocol):
    """An `EventLog` holds a game's events, as a list would. Events are only ever appended to it."""

    def __len__(self) -> int: ...

    def __getitem__(self, places: slice, /) -> list[Event]:
        """Return this slice of the game's events as a list."""


class History:
    """A `History` is the events of a game up to one moment. Later events do not change it."""

    __slots__ = ("_length", "_log")

    def __init__(self, log: EventLog) -> None:
        """Mark the events that the game's `log` holds at this moment, without copying them."""
        self._log, self._length = log, len(log)

    def since(self, start: int) -> tuple[Event, ...]:
        """Return the events of this history from index `start` on."""
        return tuple(self._log[start : self._length])

    def __len__(self) -> int:
        return self._length

    def __eq__(self, other: object) -> bool:
        return self.since(0) == other.since(0) if isinstance(other, History) else NotImplemented

    def __reduce__(self) -> tuple[type["History"], tuple[list[Event]]]:
        """Pickle only this history's events, and not the later ones in the game's log."""
        return History, (list(self.since(0)),)

    def __repr__(self) -> str:
        return f"<{self._length} events>"
