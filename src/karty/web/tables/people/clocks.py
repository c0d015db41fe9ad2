"""The clocks that keep one person from holding up the others."""

import asyncio
from collections.abc import Callable, Hashable, Iterable


class Countdown:
    """Times one wait, which is named by a key. It starts again only when the key changes."""

    def __init__(self, on_end: Callable[[], None]) -> None:
        self.key: Hashable | None = None
        self.has_ended = False
        self._on_end = on_end
        self._timer: asyncio.TimerHandle | None = None

    @property
    def seconds_left(self) -> float:
        return max(0, self._timer.when() - asyncio.get_running_loop().time()) if self._timer else 0

    def time(self, key: Hashable | None, seconds: float) -> None:
        """None means that nothing is waited for."""
        if key == self.key:
            return
        self.stop()
        self.key = key
        if key is not None:
            self._timer = asyncio.get_running_loop().call_later(seconds, self._end)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
        self.key, self._timer, self.has_ended = None, None, False

    def _end(self) -> None:
        self.has_ended = True
        self._on_end()


class Attention:
    """Who has a page open but is not using it. Whatever they do next makes them attentive again."""

    def __init__(self) -> None:
        self.played_for: set[str] = set()
        """A bot stands in for these."""
        self.idle: set[str] = set()
        """These cannot be host. It includes those who are played for."""

    def stand_in_for(self, identities: Iterable[str]) -> None:
        self.played_for.update(identities)
        self.idle |= self.played_for

    def wake(self, identity: str | None) -> bool:
        """Returns whether they were idle."""
        was_idle = identity in self.idle
        self.idle -= {identity}
        self.played_for -= {identity}
        return was_idle
