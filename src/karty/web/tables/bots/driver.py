"""This module does what happens at a table without a command: bots' moves and agreed rematches."""

import asyncio
import logging
from contextlib import suppress

from karty.bots.faults import FaultError
from karty.classroom.phrases import short_reason
from karty.text.plain import one_line
from karty.web.own_bots import OWN_LEVEL_PREFIX
from karty.web.tables import lesson
from karty.web.tables.bots.levels import strengths_of
from karty.web.tables.bots.threads import BotThreads, is_warming_up
from karty.web.tables.game import TableGame
from karty.web.tables.occupants import STAND_IN_LEVEL
from karty.web.tables.settings import ServerSettings
from karty.web.tables.table import Table

_SECONDS_BEFORE_RETRY = 3
_TIME_TO_READ_THE_GUIDE = 3
"""The bot's pause in the guided game, as a multiple of the server's `bot_pause` setting."""
_HURRIED_MOVES = 25
"""The moves that bots in a hurry make between two updates of the pages."""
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
        if table.game and table.bot_due and table.is_hurried:
            await self._hurry(table.game)
        elif table.game and (level := table.bot_due):
            await self._move(table.game, level)
        elif table.rematch_is_agreed:
            async with table.lock:
                if table.rematch_is_agreed:
                    await table.deal_rematch()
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
                    while table.game is game and not table.is_hurried:
                        await table.changed.wait()
                        table.changed.clear()
                    return
            if is_warming_up() and not thinking.done():
                table.announce_warm_up(game)
            moved = await thinking
        finally:
            thinking.cancel()
        async with table.lock:
            if table.game is game and table.bot_due:
                if table.seating.players[seat].identity:
                    table.stand_in_events[seat] += moved.events_caused(game, seat)
                await table.advance(moved)

    async def _hurry(self, game: TableGame) -> None:
        """Make a run of bots' moves without pauses, and store them together."""
        table, moved = self._table, game
        for _ in range(_HURRIED_MOVES):
            if table.is_hurried and table.game is game and not moved.match.is_over:
                moved = await self._think(moved, table.level_on_turn(moved))
        async with table.lock:
            if table.is_hurried and table.game is game:
                await table.advance(moved)

    async def _think(self, game: TableGame, level: str) -> TableGame:
        """Return the game after the bot's turn or, if the bot fails, the game with its fault."""
        table, seat = self._table, game.match.seat
        if table.seating.is_lesson:
            return game.after(lesson.scripted_move(game.match), seat)
        if not level.startswith(OWN_LEVEL_PREFIX):
            return await self._threads.move(game, level)
        moved = game
        try:
            while True:
                moved = moved.with_match(
                    await self._own_bots.move(level, table.name, moved.record, moved.match)
                )
                if not moved.is_private:
                    return moved
        except FaultError as error:
            # The traceback names the server's files, so only the server's own log gets it.
            fault = error.fault
            lines = [
                f"The bot {level.removeprefix(OWN_LEVEL_PREFIX)} {fault.reason}",
                *fault.traceback.split("\n"),
            ]
            _log.warning("%s", "\n".join(map(one_line, lines)).strip())
            stand_in = strengths_of(game.record.game)[STAND_IN_LEVEL]
            return game.with_fault(fault.kind.value, str(short_reason(fault)), stand_in)
