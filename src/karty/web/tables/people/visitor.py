"""This module represents one open page: whose it is, and the messages on their way to it."""

import asyncio
from collections import deque

from karty.core.errors import IllegalMoveError, KartyError
from karty.text.words import Words
from karty.web.limits import RefusalError
from karty.web.tables.protocol import Json, encode


class Visitor:
    """A `Visitor` is one page that is open at a table, with its queue of unsent messages.

    Sending never waits, so a page that reads slowly holds up nobody else.
    """

    def __init__(self, identity: str | None, words: Words, most_unsent: int) -> None:
        """Set up one open page of the browser `identity`, which reads the language of `words`.

        At most `most_unsent` messages may wait for the page, before it counts as fallen behind.
        """
        self.identity = identity
        """The hash of the browser's token; None if it sent none."""
        self.words = words
        self.last_state: Json | None = None
        """The last state that was sent to the page, without its events."""
        self.events_sent = 0
        self.fell_behind = asyncio.Event()
        self._most_unsent = most_unsent
        self._unsent: deque[str] = deque()
        self._has_unsent = asyncio.Event()

    def send(self, message: Json) -> None:
        """Queue a message for the page or, if its queue is full, mark it as fallen behind."""
        if self.fell_behind.is_set() or len(self._unsent) >= self._most_unsent:
            self.fell_behind.set()
            return
        self._unsent.append(encode(message))
        self._has_unsent.set()

    async def next_message(self) -> str:
        """Wait until a message is queued, then remove and return the oldest."""
        while not self._unsent:
            self._has_unsent.clear()
            await self._has_unsent.wait()
        return self._unsent.popleft()


def describe_refusal(error: KartyError, words: Words) -> Json:
    """Return an error's refusal code, and its reason in the reader's language."""
    if not isinstance(error, RefusalError | IllegalMoveError):
        error = RefusalError("unusable", reason=str(error))
    return {"code": error.refusal.code, "reason": words.render(error.refusal)}
