"""What happens at a table unasked: bots move, and an agreed rematch is dealt."""

import asyncio
import logging
from contextlib import suppress

from karty.bots.faults import FaultError
from karty.text.plain import one_line
from karty.web.own_bots import OWN
from karty.web.tables import lesson
from karty.web.tables.bots.threads import BotThreads
from karty.web.tables.game import TableGame
from karty.web.tables.settings import Settings
from karty.web.tables.table import Table

_SECONDS_BEFORE_RETRY = 3
_TIME_TO_READ_THE_GUIDE = 3
_log = logging.getLogger(__name__)


class BotDriver:
    def __init__(self, table: Table, threads: BotThreads, settings: Settings) -> None:
        self._table = table
        self._threads = threads
        self._own_bots = settings.own_bots
        self._bot_pause = settings.bot_pause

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
        """Thinks during the pause, so that the time it takes says nothing of the bot's cards."""
        table, seat = self._table, game.match.seat
        pause = (
            _TIME_TO_READ_THE_GUIDE if table.seating.is_lesson else game.screen.pause(game.match)
        )
        thought = asyncio.create_task(self._think(game, level))
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(self._bot_pause * pause):
                    while table.game is game:
                        await table.changed.wait()
                        table.changed.clear()
                    return
            moved = await thought
        finally:
            thought.cancel()
        async with table.lock:
            if moved and table.game is game and table.bot_due:
                if table.seating.players[seat].identity:
                    table.stand_in_events[seat] += moved.events_caused(game, seat)
                await table.advance(moved)

    async def _think(self, game: TableGame, level: str) -> TableGame | None:
        """The game after the bot's turn; None if the bot has failed, and has lost its seat."""
        table, seat = self._table, game.match.seat
        if table.seating.is_lesson:
            return game.after(lesson.move_due(game.match), seat)
        if not level.startswith(OWN):
            return await self._threads.move(game, level)
        try:
            while True:
                game = game.at(
                    await self._own_bots.move(level, table.name, game.record, game.match)
                )
                if not game.is_private:
                    return game
        except FaultError as error:
            # The page is told only the kind: the rest may name the bot's cards and files.
            fault = error.fault
            lines = [
                f"The bot {level.removeprefix(OWN)} {fault.reason}",
                *fault.traceback.split("\n"),
            ]
            _log.warning("%s", "\n".join(map(one_line, lines)).strip())
            if table.game and table.game.record.number == game.record.number:
                table.faults[seat] = fault.kind.value
                table.tell_all()
            return None
