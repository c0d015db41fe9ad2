"""Following a game's events, at a cost that does not grow with the game."""

from collections.abc import Container, Sequence
from typing import Any, NamedTuple

from karty.core.match import Event, Match


class News(NamedTuple):
    """Some of a game's events, which are to be told now."""

    history: Sequence[Event]
    """All the events that the onlooker sees, the earlier ones and perhaps later ones too."""
    places: range

    @property
    def events(self) -> Sequence[Any]:
        return self.history[self.places.start : self.places.stop]


class EventFeed:
    """The events of one match as the seats in `seen_by` see them, each given out once."""

    def __init__(self, match: Match, seen_by: Container[int]) -> None:
        self._match, self._seen_by = match, seen_by
        self._everyone = range(len(match.hands))
        self._history: list[Event] = []
        self._fetched = self._given = 0

    def news(self) -> News:
        """What has happened since the last call."""
        self._fetch()
        start, self._given = self._given, len(self._history)
        return News(self._history, range(start, self._given))

    def skip_all_but(self, count: int) -> None:
        self._fetch()
        self._given = max(len(self._history) - count, 0)

    def _fetch(self) -> None:
        events = self._match.events
        self._history += events(self._seen_by, self._fetched)
        self._fetched += len(events(self._everyone, self._fetched))
