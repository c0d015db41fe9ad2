"""A record as the viewer steps through it, and its costliest mistakes."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor
from contextlib import ExitStack
from functools import partial

from karty.lab.mistakes import costliest_mistakes
from karty.lab.records import Record, parse_records
from karty.lab.workers.pool import process_pool
from karty.text.plain import one_line
from karty.text.words import Words
from karty.web.limits import Limits, RefusalError
from karty.web.tables.messages import described, estimated
from karty.web.tables.protocol import Json, encode
from karty.web.tables.screens import SCREENS

_SECONDS_KEPT_IDLE = 120
_LONGEST_NAME_SHOWN = 60


class Reviewer:
    """Works in another process: on a thread, seconds of Python would slow every table down."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._cleanup = ExitStack()
        self._pool: Executor | None = None
        self._waiting = 0
        self._dismissal: asyncio.TimerHandle | None = None

    async def steps(self, data: bytes, game: int, words: Words) -> str:
        """JSON for game number `game` of the file, counting from 0, position by position."""
        return await self._run(partial(_steps, data, game, self._limits, words))

    async def mistakes(self, data: bytes, game: int, seat: int, words: Words) -> str:
        return await self._run(partial(_mistakes, data, game, seat, self._limits, words))

    def close(self) -> None:
        self._pool = None
        self._cleanup.close()

    async def _run(self, work: Callable[[], str]) -> str:
        if self._waiting >= self._limits.waiting_reviews:
            raise RefusalError("busy", 503)
        self._waiting += 1
        if self._dismissal:
            self._dismissal.cancel()
        try:
            self._pool = pool = self._pool or self._cleanup.enter_context(process_pool(1))
            return await asyncio.wrap_future(pool.submit(work))
        except BrokenExecutor:
            self.close()  # The next request starts new workers.
            raise RefusalError("busy", 503) from None
        finally:
            self._waiting -= 1
            if not self._waiting:  # A worker that has searched holds much memory.
                loop = asyncio.get_running_loop()
                self._dismissal = loop.call_later(_SECONDS_KEPT_IDLE, self.close)


def _read(data: bytes, game: int, limits: Limits) -> tuple[Record, Json]:
    """The game, and what there is to say of its file."""
    warnings: list[str] = []
    records = list(parse_records(data, warn=warnings.append))
    if game not in range(len(records)):
        raise RefusalError("no_game", 404)
    record = records[game]
    if len(record.actions()) > limits.record_steps:
        raise RefusalError("too_long", 413, most=limits.record_steps)
    return record, {"games": [each.number for each in records], "is_cut": bool(warnings)}


def _steps(data: bytes, game: int, limits: Limits, words: Words) -> str:
    record, file = _read(data, game, limits)
    names = [one_line(name)[:_LONGEST_NAME_SHOWN] for name in record.players]
    return encode(
        {
            **file,
            "game": record.game.name,
            "rules": record.rules.as_dict(),
            "players": [{"name": name} for name in names],
            "places": record.outcome and record.outcome.places,
            "faults": record.faults,
            "frames": list(_frames(record, names, words)),
        }
    )


def _frames(record: Record, names: list[str], words: Words) -> Iterator[Json]:
    """The position after the deal, and after each action."""
    screen, everyone = SCREENS[record.game.area], range(len(names))
    told = 0
    for match in record.steps():
        events = match.events(everyone)
        yield {
            "turn": None if match.is_over else match.seat,
            "view": screen.open_view(match),
            "events": described(events[told:], told, screen, names, None, words),
        }
        told = len(events)


def _mistakes(data: bytes, game: int, seat: int, limits: Limits, words: Words) -> str:
    record, _ = _read(data, game, limits)
    if seat not in range(len(record.players)):
        raise RefusalError("no_player", 404)
    most = limits.decisions_searched
    steps = [step for step, (by, _) in enumerate(record.actions()) if by == seat]
    is_long = len(steps) > most
    mistakes = [
        {
            "step": mistake.step,
            "played": estimated(mistake.played, words),
            "best": estimated(mistake.better, words),
        }
        for mistake in costliest_mistakes(record, [seat], since=steps[-most] if is_long else 0)
    ]
    return encode({"mistakes": mistakes, "only_last": most if is_long else None})
