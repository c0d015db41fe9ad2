"""This module follows a game's events, at a cost per move that does not grow with the game."""

from collections.abc import Container, Sequence
from typing import Any, NamedTuple

from karty.core.match import Event, Match


class News(NamedTuple):
    """A `News` marks the part of a game's events that is to be narrated next."""

    history: Sequence[Event]
    """All the events that the viewer sees, including earlier ones and perhaps later ones."""
    indices: range
    """The positions of the new events in `history`."""

    @property
    def events(self) -> Sequence[Any]:
        """Return just the new events."""
        return self.history[self.indices.start : self.indices.stop]


class EventFeed:
    """An `EventFeed` hands out each event of a match once, as the seats in `seen_by` see it."""

    def __init__(self, match: Match, seen_by: Container[int]) -> None:
        """Follow the events of `match` from its start, as the seats in `seen_by` see them."""
        self._match, self._seen_by = match, seen_by
        self._everyone = range(len(match.hands))
        self._history: list[Event] = []
        self._fetched = self._given = 0

    def news(self) -> News:
        """Return the events that have happened since the last call."""
        self._fetch()
        start, self._given = self._given, len(self._history)
        return News(self._history, range(start, self._given))

    def skip_all_but(self, count: int) -> None:
        """Make the next call of `news` start at the last `count` events so far."""
        self._fetch()
        self._given = max(len(self._history) - count, 0)

    def _fetch(self) -> None:
        """Add the match's new events to the history, as far as these seats may see them."""
        events = self._match.events
        self._history += events(self._seen_by, self._fetched)
        self._fetched += len(events(self._everyone, self._fetched))
