"""This module does what happens at a table without a command: bots' moves and agreed rematches."""

import asyncio
import logging
from contextlib import suppress

from karty.bots.faults import FaultError
from karty.text.plain import one_line
from karty.web.own_bots import OWN_LEVEL_PREFIX
from karty.web.tables import lesson
from karty.web.tables.bots.threads import BotThreads, is_warming_up
from karty.web.tables.game import TableGame
from karty.web.tables.settings import ServerSettings
from karty.web.tables.table import Table

_SECONDS_BEFORE_RETRY = 3
_TIME_TO_READ_THE_GUIDE = 3
"""The bot's pause in the guided game, as a multiple of the server's `bot_pause` setting."""
_log = logging.getLogger(__name__)


class BotDriver:
    """A `BotDriver` watches one table, makes its bots' moves and deals its agreed rematches."""

    def __init__(self, table: Table, threads: BotThreads, settings: ServerSettings) -> None:
        """Prepare to make the bots' moves at `table`. Built-in bots think on `threads`."""
        self._table = table
        self._threads = threads
        self._own_bots = settings.own_bots
        self._bot_pause = settings.bot_pause

    async def run(self) -> None:
        """Drive the table until cancelled. After an error, log it, wait and try again."""
        while True:
            try:
                await self._step()
            except Exception as error:  # The table must go on after an error such as a full disk.
                _log.error("A bot's move or a rematch failed, and will be tried again: %r", error)
                await asyncio.sleep(_SECONDS_BEFORE_RETRY)

    async def _step(self) -> None:
        """Make a bot's move or deal a rematch if one is due; otherwise wait for a change."""
        table = self._table
        table.changed.clear()
        if table.game is None or table.game.match.is_over:
            self._own_bots.release(table.name)
        if table.game and (level := table.bot_due):
            await self._move(table.game, level)
        elif table.rematch_is_agreed:
            async with table.lock:
                if table.rematch_is_agreed:
                    await table.deal()
        else:
            await table.changed.wait()

    async def _move(self, game: TableGame, level: str) -> None:
        """Make a bot's move after a pause, unless the game changes in the meantime.

        The bot thinks during the pause, so that the time it takes says nothing about its cards.
        """
        table, seat = self._table, game.match.seat
        pause = (
            _TIME_TO_READ_THE_GUIDE if table.seating.is_lesson else game.screen.pause(game.match)
        )
        thinking = asyncio.create_task(self._think(game, level))
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(self._bot_pause * pause):
                    while table.game is game:
                        await table.changed.wait()
                        table.changed.clear()
                    return
            if is_warming_up() and not thinking.done():
                table.announce_warm_up(game)
            moved = await thinking
        finally:
            thinking.cancel()
        async with table.lock:
            if moved and table.game is game and table.bot_due:
                if table.seating.players[seat].identity:
                    table.stand_in_events[seat] += moved.events_caused(game, seat)
                await table.advance(moved)

    async def _think(self, game: TableGame, level: str) -> TableGame | None:
        """Return the game after the bot's turn, or None if the bot failed and lost its seat."""
        table, seat = self._table, game.match.seat
        if table.seating.is_lesson:
            return game.after(lesson.scripted_move(game.match), seat)
        if not level.startswith(OWN_LEVEL_PREFIX):
            return await self._threads.move(game, level)
        try:
            while True:
                game = game.with_match(
                    await self._own_bots.move(level, table.name, game.record, game.match)
                )
                if not game.is_private:
                    return game
        except FaultError as error:
            # The page gets only the kind of fault: the rest may name the bot's cards and files.
            fault = error.fault
            lines = [
                f"The bot {level.removeprefix(OWN_LEVEL_PREFIX)} {fault.reason}",
                *fault.traceback.split("\n"),
            ]
            _log.warning("%s", "\n".join(map(one_line, lines)).strip())
            if table.game and table.game.record.number == game.record.number:
                table.faults[seat] = fault.kind.value
                table.broadcast()
            return None
