"""A record as the viewer steps through it, and its costliest mistakes."""

import asyncio
import io
import re
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from karty.core.errors import InputError
from karty.lab.mistakes import Mistake, costliest_mistakes
from karty.lab.records import Record, parse_records
from karty.lab.records.lines import as_text
from karty.lab.workers.pool import process_pool
from karty.text.plain import one_line
from karty.text.words import Words
from karty.web.limits import RefusalError, ServerLimits
from karty.web.tables.messages import described, estimated
from karty.web.tables.protocol import Json, encode
from karty.web.tables.screens import SCREENS

_SECONDS_KEPT_IDLE = 120
_LONGEST_NAME_SHOWN = 60
_CHARACTERS_SNIFFED = 100_000


class Reviewer:
    """Works in another process: on a thread, seconds of Python would slow every table down."""

    def __init__(self, limits: ServerLimits) -> None:
        self._limits = limits
        self._cleanup = ExitStack()
        self._pool: Executor | None = None
        self._waiting = 0
        self._dismissal: asyncio.TimerHandle | None = None

    async def steps(self, data: bytes, game: int, words: Words) -> str:
        """JSON for game number `game` of the file, counting from 0, position by position."""
        _check_file(data, self._limits)
        return await self._run(partial(_steps, data, game, self._limits, words))

    async def mistakes(self, data: bytes, game: int, seat: int, words: Words) -> str:
        """JSON for a seat's mistakes. Cancelling this stops the search."""
        _check_file(data, self._limits)
        # The worker searches only while this folder is there, which any process can see.
        with tempfile.TemporaryDirectory(prefix="karty-search-") as sign:
            search = partial(_mistakes, data, game, seat, self._limits, words, Path(sign))
            return await self._run(search)

    def close(self) -> None:
        self._pool = None
        self._cleanup.close()

    async def _run(self, work: Callable[[], str]) -> str:
        if self._waiting >= self._limits.waiting_reviews:
            raise RefusalError("busy")
        self._waiting += 1
        if self._dismissal:
            self._dismissal.cancel()
        try:
            self._pool = pool = self._pool or self._cleanup.enter_context(process_pool(1))
            # Shielded, since loky cannot end its workers once a future has been cancelled.
            return await asyncio.shield(asyncio.wrap_future(pool.submit(work)))
        except BrokenExecutor:
            self.close()  # The next request starts new workers.
            raise RefusalError("busy") from None
        finally:
            self._waiting -= 1
            if not self._waiting:  # A worker that has searched holds much memory.
                loop = asyncio.get_running_loop()
                self._dismissal = loop.call_later(_SECONDS_KEPT_IDLE, self.close)


def _check_file(data: bytes, limits: ServerLimits) -> None:
    """Refuse another kind of file before a large one, since cutting it down would not help."""
    text = as_text(io.BufferedReader(io.BytesIO(data))).read(_CHARACTERS_SNIFFED)
    header = text.lstrip("\ufeff \t\n").partition("\n")[0]
    if not (header.startswith("{") and '"format"' in header and '"shuffles"' in header):
        raise RefusalError("not_a_record")
    if len(data) > limits.record_bytes:
        raise RefusalError("record_too_large", most=limits.record_bytes // 1024)


def _read(data: bytes, game: int, limits: ServerLimits) -> tuple[Record, Json]:
    """The game, and what there is to say of its file."""
    warnings: list[str] = []
    try:
        records = list(parse_records(data, warn=warnings.append))
    except InputError as error:
        line = re.search(r"line (\d+): (.*)", str(error), re.DOTALL)
        number, reason = line.groups() if line else ("1", str(error))
        raise RefusalError("bad_record", line=number, reason=reason) from None
    if game not in range(len(records)):
        raise RefusalError("no_game")
    record = records[game]
    if len(record.actions()) > limits.record_steps:
        raise RefusalError("too_long", most=limits.record_steps)
    return record, {"games": [each.number for each in records], "is_cut": bool(warnings)}


def _steps(data: bytes, game: int, limits: ServerLimits, words: Words) -> str:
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
            "frames": list(_frames(record, names, words.under(record.rules))),
        }
    )


def _frames(record: Record, names: list[str], words: Words) -> Iterator[Json]:
    """The position after the deal, and after each action."""
    screen, everyone = SCREENS[record.game.area], range(len(names))
    told = 0
    for step, match in enumerate(record.steps()):
        events = match.events(everyone)
        for view in screen.open_views(match):
            yield {
                "step": step,
                "turn": None if match.is_over else match.seat,
                "view": view,
                "events": described(events[told:], told, screen, names, None, words),
            }
            told = len(events)


class _AbandonedError(Exception):
    """Nobody is waiting for the search any more."""


def _mistakes(
    data: bytes, game: int, seat: int, limits: ServerLimits, words: Words, sign: Path
) -> str:
    def go_on(*_: int) -> None:
        if not sign.exists():
            raise _AbandonedError

    try:
        go_on()
        record, _ = _read(data, game, limits)
        if seat not in range(len(record.players)):
            raise RefusalError("no_player")
        most = limits.decisions_searched
        steps = [step for step, (by, _) in enumerate(record.actions()) if by == seat]
        since = steps[-most] if len(steps) > most else 0
        found = costliest_mistakes(record, [seat], since=since, progress=go_on)
    except _AbandonedError:
        return ""
    only_last = most if len(steps) > most else None
    return encode({"mistakes": _in_words(found, record, words), "only_last": only_last})


def _in_words(mistakes: list[Mistake], record: Record, words: Words) -> list[Json]:
    screen, by_step = SCREENS[record.game.area], {each.step: each for each in mistakes}
    told = {}
    for step, match in enumerate(record.steps()):
        if mistake := by_step.get(step):
            played, better = mistake.played, mistake.better
            told[step] = {
                "step": step,
                "moment": screen.moment(match, words),
                "played": estimated(played, screen.move_text(match, played.move, words)),
                "best": estimated(better, screen.move_text(match, better.move, words)),
            }
    return [told[step] for step in by_step]
