"""What happens at a table unasked: bots move, and an agreed rematch is dealt."""

import asyncio
import logging
from contextlib import suppress

from karty.web.tables.bot_threads import BotThreads
from karty.web.tables.game import Game
from karty.web.tables.protocol import Level
from karty.web.tables.table import Table

_SECONDS_BEFORE_RETRY = 3
_log = logging.getLogger(__name__)


class BotDriver:
    def __init__(self, table: Table, threads: BotThreads, bot_pause: float) -> None:
        self._table = table
        self._threads = threads
        self._bot_pause = bot_pause

    async def run(self) -> None:
        while True:
            try:
                await self._step()
            except Exception as error:  # A full disk, say: the table must go on once it can.
                _log.error("A table is held up: %r", error)
                await asyncio.sleep(_SECONDS_BEFORE_RETRY)

    async def _step(self) -> None:
        table = self._table
        table.changed.clear()
        if table.game and (level := table.bot_due):
            await self._move(table.game, level)
        elif table.rematch_is_agreed:
            async with table.lock:
                if table.rematch_is_agreed:
                    await table.deal()
        else:
            await table.changed.wait()

    async def _move(self, game: Game, level: Level) -> None:
        """Thinks during the pause, so that the time it takes says nothing of the bot's cards."""
        table = self._table
        thought = self._threads.move(game, level)
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(self._bot_pause * game.screen.pause(game.public)):
                    while table.game is game:
                        await table.changed.wait()
                        table.changed.clear()
                    return
            moved = await thought
        finally:
            thought.cancel()
        async with table.lock:
            if table.game is game and table.bot_due:
                await table.advance(moved)
