"""Bots' moves and hints. These may search, so they run on threads and not on the event loop."""

import asyncio
import secrets
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from karty.core.match import Estimate
from karty.core.streams import Stream
from karty.lab.players import read_player
from karty.web.game import Game
from karty.web.protocol import Level

_THREADS = 2


class Thinkers:
    """A table asks for one move and one hint at a time, so the queue is as bounded as they are."""

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(_THREADS, "search")

    def move(self, game: Game, level: Level) -> asyncio.Future[Game]:
        """The game after a bot of this strength has moved for the seat on turn."""
        return asyncio.wrap_future(self._threads.submit(_moved, game, level))

    def hint(self, game: Game) -> asyncio.Future[Sequence[Estimate]]:
        view = game.match.view(game.match.seat, _fresh_stream())
        return asyncio.wrap_future(self._threads.submit(game.record.game.analyse, view))

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)


def _moved(game: Game, level: Level) -> Game:
    definition, seat = game.record.game, game.match.seat
    agent = definition.agent(read_player(definition, game.screen.bots[level]).make(definition))
    while True:
        game = game.after(agent.decide(game.match.view(seat, _fresh_stream())), seat)
        if not game.is_private:
            return game


def _fresh_stream() -> Stream:
    return Stream(secrets.randbits(64))
