"""This module gives a table's hints."""

import asyncio
import logging
from collections.abc import Callable

from karty.core.errors import KartyError
from karty.core.match import Hint
from karty.web.limits import RefusalError
from karty.web.tables.bots.threads import BotThreads, is_warming_up
from karty.web.tables.game import TableGame
from karty.web.tables.messages import hint_message
from karty.web.tables.people.visitor import Visitor

_SECONDS_BEFORE_NOTICE = 0.5
_log = logging.getLogger(__name__)


class Hints:
    """`Hints` computes one table's hints. Asking again about a position reuses its search."""

    def __init__(self, threads: BotThreads, refuse: Callable[[Visitor, KartyError], None]) -> None:
        """Set up hints that are computed on `threads`. `refuse` tells a visitor that one failed."""
        self._threads = threads
        self._refuse = refuse
        self._game: TableGame | None = None
        self._search: asyncio.Future[Hint] | None = None
        self._giving: asyncio.Task[None] | None = None

    def give(self, visitor: Visitor, game: TableGame, question: str) -> None:
        """Start sending the visitor the hint for this position, searching it if it is new."""
        if game is not self._game or self._search is None:
            self.close()
            self._game, self._search = game, self._threads.hint(game)
        if self._giving:
            self._giving.cancel()
        self._giving = asyncio.create_task(self._send(visitor, game, self._search, question))

    def close(self) -> None:
        """Cancel the search and the sending of its result."""
        for work in (self._search, self._giving):
            if work:
                work.cancel()

    async def _send(
        self, visitor: Visitor, game: TableGame, search: asyncio.Future[Hint], question: str
    ) -> None:
        """Send the hint once the search has finished. If it waits for the compiler, say so."""
        await asyncio.wait([search], timeout=_SECONDS_BEFORE_NOTICE)
        if is_warming_up() and not search.done():
            visitor.send({"type": "hint_delayed", "question": question})
        try:
            hint = await asyncio.shield(search)
        except Exception as error:
            _log.error("A hint failed: %r", error)
            self._game = None  # This makes the next request search again.
            self._refuse(visitor, RefusalError("hint_failed"))
        else:
            visitor.send({**hint_message(game, hint, visitor.words), "question": question})
