"""Bots' moves and hints may need a search, so they run on threads and not on the event loop."""

import asyncio
import secrets
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from karty.bots.specs import read_player
from karty.catalogue import GAMES
from karty.catalogue.definition import GameDefinition, judge_of
from karty.core.match import Agent, Hint
from karty.core.streams import Stream
from karty.web.tables.bots.levels import strengths_of
from karty.web.tables.game import TableGame

T = TypeVar("T")

_SEARCH_THREADS = 2
_QUICK_LEVELS = ("easy", "medium")
_warming_up = {game.area: threading.Lock() for game in GAMES}
"""For each family of games, the lock that is held while its search is loaded or compiled."""
_warm: set[str] = set()
"""The names of the games whose search is ready to use."""


class BotThreads:
    """`BotThreads` holds the thread pools that compute built-in bots' moves and hints.

    A table asks for one move and one hint at a time, so the limit on tables also bounds the queues.
    """

    def __init__(self) -> None:
        """Create separate thread pools for searches and for quick bots."""
        self._searching = ThreadPoolExecutor(_SEARCH_THREADS, "search")
        self._quick = ThreadPoolExecutor(1, "bots")
        """The thread for bots that do not search, which must not wait for those that do."""

    def move(self, game: TableGame, level: str) -> asyncio.Future[TableGame]:
        """Return a future of the game after a bot of this strength has played the current turn."""
        work = partial(_play_turn, game, level)
        if level in _QUICK_LEVELS:
            return asyncio.wrap_future(self._quick.submit(work))
        return self._search(game, work)

    def hint(self, game: TableGame) -> asyncio.Future[Hint]:
        """Return a future of the judge's hint for the seat on turn."""
        view = game.match.view(game.match.seat)
        return self._search(game, partial(judge_of(game.record.game).hint, view))

    def close(self) -> None:
        """Shut down the thread pools without waiting, and cancel the work that has not started."""
        for threads in (self._searching, self._quick):
            threads.shutdown(wait=False, cancel_futures=True)

    def _search(self, game: TableGame, work: Callable[[], T]) -> asyncio.Future[T]:
        """Run `work` on a search thread, once the game's search is loaded or compiled."""

        def once_warm() -> T:
            warm_up([game.record.game])
            return work()

        return asyncio.wrap_future(self._searching.submit(once_warm))


def warm_up(games: Sequence[GameDefinition] = GAMES) -> None:
    """Load or compile each game's judge and bots, once. A game waits only for its own family."""
    for game in games:
        if game.name not in _warm:
            with _warming_up[game.area]:
                if game.name not in _warm:  # Another thread may have done it meanwhile.
                    _rehearse(game)
                    _warm.add(game.name)


def is_warming_up() -> bool:
    """Return whether any bots are being loaded or compiled, so that a search may have to wait."""
    return any(lock.locked() for lock in _warming_up.values())


def _rehearse(game: GameDefinition) -> None:
    """Warm up the game's judge, and have each bot on offer decide one move of a trial game."""
    if game.judge:
        game.judge.warm_up()
    match = game.start(game.rules, 2, Stream(0))
    for player in strengths_of(game).values():
        _agent(game, player).decide(match.view(match.seat, Stream(0)))


def _agent(game: GameDefinition, player: str) -> Agent:
    """Return a new agent for the built-in player of this name."""
    return game.agent(read_player(game, player).make(game))


def _play_turn(game: TableGame, level: str) -> TableGame:
    """Have a built-in bot play until the position is public again, and return that game.

    If the game has no bot of this level, its strongest bot plays.
    """
    definition, seat = game.record.game, game.match.seat
    strengths = strengths_of(definition)
    player = strengths.get(level) or [*strengths.values()][-1]
    agent = _agent(definition, player)
    while True:
        game = game.after(agent.decide(game.match.view(seat, _fresh_stream())), seat)
        if not game.is_private:
            return game


def _fresh_stream() -> Stream:
    """Return a random stream with an unpredictable seed."""
    return Stream(secrets.randbits(64))
