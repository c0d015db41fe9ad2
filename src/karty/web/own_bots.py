"""This module runs the strategies given to `karty serve --bot`, with a process for each seat."""

import asyncio
import secrets
from collections import OrderedDict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from karty.bots.faults import Fault, FaultError, Limits
from karty.bots.seats import SeatSettings, seat_for
from karty.bots.specs import PlayerSpec, read_player
from karty.catalogue import GAMES
from karty.catalogue.definition import GameDefinition
from karty.core.errors import InputError, KartyError, quoted
from karty.core.faults import FaultKind
from karty.core.match import LogEntry, Match
from karty.lab.records import Record
from karty.web.limits import LONGEST_NAME

OWN_LEVEL_PREFIX = "own:"
"""The prefix of the level by which a page asks for a `--bot` strategy. The bot's name follows."""
MOST_PROCESSES = 16
_LIMITS = Limits(move_seconds=5)


class _OwnSeat:
    """An `_OwnSeat` plays one bot's seat in one game, working in order on a thread of its own."""

    def __init__(self, player: PlayerSpec, record: Record) -> None:
        """Set up a seat and a thread for a `--bot` strategy, for the game and rules of `record`."""
        self._seat = seat_for(player, SeatSettings(record.game, record.rules, _LIMITS))
        self._thread = ThreadPoolExecutor(1, "own bot")
        self._last_log: tuple[LogEntry, ...] | None = None

    async def move(self, match: Match) -> Match:
        """Return a copy of `match` in which the bot has made its next move."""
        return await asyncio.wrap_future(self._thread.submit(self._play_move, match.copy()))

    def close(self) -> None:
        """End the bot's process once its pending work is done, without waiting for that."""
        self._thread.submit(self._seat.close)
        self._thread.shutdown(wait=False)

    def _play_move(self, match: Match) -> Match:
        """Have the bot move in `match`, and return `match`. A fault ends the bot's process."""
        log = tuple(match.log)
        try:
            # A call out of turn discards the turn that the bot was making. The bot has then seen
            # events that never happened, so it starts the game again.
            if self._last_log is None or log[: len(self._last_log)] != self._last_log:
                self._seat.start_game(secrets.randbits(63))
            self._last_log = log
            self._seat.play(match)
        except FaultError:
            self._seat.close()
            self._last_log = None
            raise
        return match


class OwnBots:
    """`OwnBots` holds the strategies given with `--bot`, and the seats that they are playing."""

    def __init__(self, players: Sequence[str] = ()) -> None:
        """Load each player once, to learn which games it plays.

        Raise `InputError` if one of them can play no game.
        """
        self._players: dict[str, dict[str, PlayerSpec]] = {}
        """The players, by level and then by area (the family of games that they play)."""
        self._seats: OrderedDict[tuple[str, int, int], _OwnSeat] = OrderedDict()
        """The running seats by table, game number and seat, the least recently used first."""
        for text in players:
            by_area = _load_for_each_area(text)
            self._players[self._unused_level(next(iter(by_area.values())).name)] = by_area

    def levels_for(self, game: GameDefinition) -> list[str]:
        """Return the levels of the `--bot` strategies that can play this game."""
        return [level for level, by_area in self._players.items() if game.area in by_area]

    async def move(self, level: str, table: str, record: Record, match: Match) -> Match:
        """Return a copy of `match` after the bot's next move, or raise `FaultError`."""
        player = self._players.get(level, {}).get(record.game.area)
        if player is None:
            raise FaultError(Fault(FaultKind.LOAD, "was not given to this server with --bot"))
        key = (table, record.number, match.seat)
        try:
            seat = self._seats[key] = self._seats.get(key) or _OwnSeat(player, record)
            self._seats.move_to_end(key)
            if len(self._seats) > MOST_PROCESSES:
                # The least recently used seat is closed, and restarts when it next has to move.
                self._seats.popitem(last=False)[1].close()
            return await seat.move(match)
        except (KartyError, OSError) as error:
            raise FaultError(Fault(FaultKind.LOAD, f"could not be started: {error}")) from None

    def release(self, table: str) -> None:
        """End the processes of a table's bots."""
        for key in [key for key in self._seats if key[0] == table]:
            self._seats.pop(key).close()

    def _unused_level(self, name: str) -> str:
        """Return a level for the bot with this name, adding a number if the name is taken."""
        level, count = OWN_LEVEL_PREFIX + name[:LONGEST_NAME], 1
        while level in self._players:
            count += 1
            level = f"{OWN_LEVEL_PREFIX}{name[: LONGEST_NAME - 3]}#{count}"
        return level


def _load_for_each_area(text: str) -> dict[str, PlayerSpec]:
    """Return the player that `text` names, for each family of games in which it loads.

    Raise `InputError`, with the reasons, if it loads in none.
    """
    found: dict[str, PlayerSpec] = {}
    reasons: dict[str, str] = {}
    for game in GAMES:
        if game.area in found or game.area in reasons:
            continue
        try:
            player = read_player(game, text)
            if player.is_interactive:
                raise InputError(f"The player {player.name} needs a person, so it cannot be a bot.")
            with closing(seat_for(player, SeatSettings(game, game.rules, _LIMITS))) as seat:
                seat.start_game(0)
            found[game.area] = player
        except InputError as error:
            reasons[game.area] = str(error)
        except FaultError as error:
            reasons[game.area] = f"{error.fault.reason}\n{error.fault.traceback}".strip()
    if not found:
        why = "\n".join(dict.fromkeys(reasons.values()))
        raise InputError(f"The bot {quoted(text)} cannot play any game.\n{why}")
    return found
