"""This module turns a record into positions for the viewer, and finds its costliest mistakes."""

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
from karty.lab.records.stand_ins import ends_the_story
from karty.lab.workers.pool import process_pool
from karty.text.plain import one_line
from karty.text.words import Words
from karty.web.limits import RefusalError, ServerLimits
from karty.web.tables.bots.levels import strengths_of
from karty.web.tables.messages import describe_estimate, describe_events
from karty.web.tables.protocol import Json, encode
from karty.web.tables.screens import SCREENS

_SECONDS_KEPT_IDLE = 120
_LONGEST_NAME_SHOWN = 60
_CHARACTERS_SNIFFED = 100_000
"""How many characters of an upload are read to decide whether it is a record."""


class Reviewer:
    """A `Reviewer` replays and analyses uploaded records in a worker process.

    On a thread, those seconds of Python would slow every table down.
    """

    def __init__(self, limits: ServerLimits) -> None:
        """Set up a reviewer of uploaded games. Its worker process starts at the first request."""
        self._limits = limits
        self._cleanup = ExitStack()
        self._pool: Executor | None = None
        self._waiting = 0
        self._idle_timer: asyncio.TimerHandle | None = None

    async def steps(self, data: bytes, game: int, words: Words) -> str:
        """Return JSON with every position of the file's game at index `game`, counting from 0."""
        _check_file(data, self._limits)
        return await self._run(partial(_steps_json, data, game, self._limits, words))

    async def mistakes(self, data: bytes, game: int, seat: int, words: Words) -> str:
        """Return JSON with a seat's costliest mistakes. Cancelling the call stops the search."""
        _check_file(data, self._limits)
        # The worker searches only while this folder exists: a signal that any process can see.
        with tempfile.TemporaryDirectory(prefix="karty-search-") as marker:
            search = partial(_mistakes_json, data, game, seat, self._limits, words, Path(marker))
            return await self._run(search)

    def close(self) -> None:
        """Shut down the worker process. A later request starts a new one."""
        self._pool = None
        self._cleanup.close()

    async def _run(self, work: Callable[[], str]) -> str:
        """Run `work` in the worker process, or refuse if too many requests are waiting.

        The worker is started on demand, and shut down when it has been idle for a while.
        """
        if self._waiting >= self._limits.waiting_reviews:
            raise RefusalError("busy")
        self._waiting += 1
        if self._idle_timer:
            self._idle_timer.cancel()
        try:
            self._pool = pool = self._pool or self._cleanup.enter_context(process_pool(1))
            # The shield is needed because loky cannot end its workers after a future is cancelled.
            return await asyncio.shield(asyncio.wrap_future(pool.submit(work)))
        except BrokenExecutor:
            self.close()  # The next request starts new workers.
            raise RefusalError("busy") from None
        finally:
            self._waiting -= 1
            if not self._waiting:  # A worker that has searched holds much memory.
                loop = asyncio.get_running_loop()
                self._idle_timer = loop.call_later(_SECONDS_KEPT_IDLE, self.close)


def _check_file(data: bytes, limits: ServerLimits) -> None:
    """Refuse an upload that is not a record, or that is too large.

    The kind of file is checked first, since shortening a file of the wrong kind would not help.
    """
    text = as_text(io.BufferedReader(io.BytesIO(data))).read(_CHARACTERS_SNIFFED)
    header = text.lstrip("\ufeff \t\n").partition("\n")[0]
    if not (header.startswith("{") and '"format"' in header and '"shuffles"' in header):
        raise RefusalError("not_a_record")
    if len(data) > limits.record_bytes:
        raise RefusalError("record_too_large", most=limits.record_bytes // 1024)


def _read_game(data: bytes, game: int, limits: ServerLimits) -> tuple[Record, Json]:
    """Return the file's game at index `game`, and the details of the file for the page.

    The details are the numbers of its games, and whether the file is cut short.
    """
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


def _steps_json(data: bytes, game: int, limits: ServerLimits, words: Words) -> str:
    """Return JSON with one game's rules, players, result and positions, for the viewer."""
    record, file = _read_game(data, game, limits)
    names = [one_line(name)[:_LONGEST_NAME_SHOWN] for name in record.players]
    return encode(
        {
            **file,
            "game": record.game.name,
            "rules": record.rules.as_dict(),
            "players": [{"name": name} for name in names],
            "places": record.outcome and record.outcome.places,
            "faults": record.faults,
            "levels": {player: level for level, player in strengths_of(record.game).items()},
            "viewpoint": record.viewpoint,
            "frames": list(_frames(record, names, words.under(record.rules))),
        }
    )


def _frames(record: Record, names: list[str], words: Words) -> Iterator[Json]:
    """Yield the positions after the deal and after each action, with their new events.

    A record made for one player ends at their fault, since they chose none of the passes after it.
    """
    screen, everyone = SCREENS[record.game.area], range(len(names))
    last_steps = {each.step for each in record.faults if ends_the_story(record, each)}
    shown = 0
    for step, match in enumerate(record.steps()):
        events = match.events(everyone)
        for view in screen.open_views(match):
            yield {
                "step": step,
                "turn": None if match.is_over else match.seat,
                "view": view,
                "events": describe_events(events[shown:], shown, screen, names, None, words),
            }
            shown = len(events)
        if step in last_steps:
            return


class _AbandonedError(Exception):
    """This error stops a search for mistakes whose result nobody is waiting for."""


def _mistakes_json(
    data: bytes, game: int, seat: int, limits: ServerLimits, words: Words, marker: Path
) -> str:
    """Return JSON with the costliest mistakes among a seat's last decisions.

    If the folder `marker` disappears, stop searching and return an empty string.
    """

    def stop_if_abandoned(*_: int) -> None:
        if not marker.exists():
            raise _AbandonedError

    try:
        stop_if_abandoned()
        record, _ = _read_game(data, game, limits)
        if seat not in range(len(record.players)):
            raise RefusalError("no_player")
        most = limits.decisions_searched
        steps = [step for step, (by, _) in enumerate(record.actions()) if by == seat]
        since = steps[-most] if len(steps) > most else 0
        found = costliest_mistakes(record, [seat], since=since, progress=stop_if_abandoned)
    except _AbandonedError:
        return ""
    only_last = most if len(steps) > most else None
    return encode({"mistakes": _describe_mistakes(found, record, words), "only_last": only_last})


def _describe_mistakes(mistakes: list[Mistake], record: Record, words: Words) -> list[Json]:
    """Describe each mistake for the page: when it was made, the move played and the best move."""
    screen, by_step = SCREENS[record.game.area], {each.step: each for each in mistakes}
    described = {}
    for step, match in enumerate(record.steps()):
        if mistake := by_step.get(step):
            played, better = mistake.played, mistake.better
            described[step] = {
                "step": step,
                "moment": screen.moment_text(match, words),
                "played": describe_estimate(played, screen.move_text(match, played.move, words)),
                "best": describe_estimate(better, screen.move_text(match, better.move, words)),
            }
    return [described[step] for step in by_step]
