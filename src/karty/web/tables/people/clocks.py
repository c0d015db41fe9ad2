"""The clocks in this module keep one person from holding up the others."""

import asyncio
from collections.abc import Callable, Collection, Hashable, Iterable


class Countdown:
    """A `Countdown` times one wait, named by a key, and calls `on_end` when the time is up."""

    def __init__(self, on_end: Callable[[], None]) -> None:
        """Set up a stopped countdown, which calls `on_end` whenever its time runs out."""
        self.key: Hashable | None = None
        self.has_ended = False
        self._on_end = on_end
        self._timer: asyncio.TimerHandle | None = None

    @property
    def seconds_left(self) -> float:
        """Return the seconds until the time is up, or 0 if the countdown is not running."""
        return max(0, self._timer.when() - asyncio.get_running_loop().time()) if self._timer else 0

    def wait_for(self, key: Hashable | None, seconds: float) -> None:
        """Start counting down `seconds` for the wait named `key`, unless that is the current one.

        A key of None means that nothing is waited for, and stops the countdown.
        """
        if key == self.key:
            return
        self.stop()
        self.key = key
        if key is not None:
            self._timer = asyncio.get_running_loop().call_later(seconds, self._end)

    def stop(self) -> None:
        """Cancel the countdown without calling `on_end`, and forget what it was waiting for."""
        if self._timer:
            self._timer.cancel()
        self.key, self._timer, self.has_ended = None, None, False

    def _end(self) -> None:
        """Note that the time is up, and call `on_end`."""
        self.has_ended = True
        self._on_end()


class Attention:
    """`Attention` tracks who has a page open but is not using it, until they next do something."""

    def __init__(self) -> None:
        """Start with nobody at the table marked as idle, or as played for by a bot."""
        self.played_for: set[str] = set()
        """The people for whom a bot stands in."""
        self.idle: set[str] = set()
        """The people who are passed over as host, including all for whom a bot stands in."""
        self._last_active: dict[str, float] = {}

    def stand_in_for(self, identities: Iterable[str]) -> None:
        """Mark these people as idle, and as played for by a bot."""
        self.played_for.update(identities)
        self.idle |= self.played_for

    def mark_active(self, identity: str) -> bool:
        """Mark a person as active again, and return whether they were idle."""
        self._last_active[identity] = asyncio.get_running_loop().time()
        was_idle = identity in self.idle
        self.idle -= {identity}
        self.played_for -= {identity}
        return was_idle

    def keep_only(self, identities: Collection[str]) -> None:
        """Forget everyone else, so that a person who sits down again starts as active."""
        self.idle.intersection_update(identities)
        self.played_for.intersection_update(identities)
        now = asyncio.get_running_loop().time()
        self._last_active = {each: self._last_active.get(each, now) for each in identities}

    def silent_for(self, seconds: float, identities: Iterable[str]) -> list[str]:
        """Return those of these people who have done nothing for so many seconds."""
        since = asyncio.get_running_loop().time() - seconds
        return [each for each in identities if self._last_active.get(each, since) <= since]
