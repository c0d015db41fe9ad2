"""This module gives a table's hints: a quick estimate at once, and then a careful one."""

import asyncio
import logging
from collections.abc import Callable, Sequence

from karty.core.errors import KartyError
from karty.core.match import Estimate
from karty.web.limits import RefusalError
from karty.web.tables.bots.threads import BotThreads
from karty.web.tables.game import TableGame
from karty.web.tables.messages import hint_message
from karty.web.tables.people.visitor import Visitor

_log = logging.getLogger(__name__)


class Hints:
    """`Hints` computes one table's hints. Asking again about a position reuses its search."""

    def __init__(self, threads: BotThreads, refuse: Callable[[Visitor, KartyError], None]) -> None:
        """Set up hints that are computed on `threads`. `refuse` tells a visitor that one failed."""
        self._threads = threads
        self._refuse = refuse
        self._game: TableGame | None = None
        self._searches: list[asyncio.Future[Sequence[Estimate]]] = []
        self._giving: asyncio.Task[None] | None = None

    def give(self, visitor: Visitor, game: TableGame, question: str) -> None:
        """Start sending the visitor the hints for this position, searching it if it is new."""
        if game is not self._game:
            self.close()
            self._game = game
            self._searches = [self._threads.hint(game, each) for each in game.screen.hint_efforts]
        if self._giving:
            self._giving.cancel()
        self._giving = asyncio.create_task(self._send(visitor, game, question))

    def close(self) -> None:
        """Cancel the searches and the sending of their results."""
        for work in (*self._searches, self._giving):
            if work:
                work.cancel()

    async def _send(self, visitor: Visitor, game: TableGame, question: str) -> None:
        """Send each search's hint as it finishes, or only the careful one if that is ready."""
        *rough, careful = self._searches
        for search in [careful] if careful.done() else [*rough, careful]:
            try:
                found = await asyncio.shield(search)
            except Exception as error:
                _log.error("A hint failed: %r", error)
                self._game = None  # This makes the next request search again.
                self._refuse(visitor, RefusalError("hint_failed"))
                return
            hint = hint_message(game, found, visitor.words)
            visitor.send({**hint, "question": question, "final": search is careful})
