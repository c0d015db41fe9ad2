"""The strategies given to `karty serve --bot`. Each seat plays from a process of its own."""

import asyncio
import secrets
from collections import OrderedDict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from karty.bots.faults import Fault, FaultError, Limits
from karty.bots.seats import SeatTerms, seat_for
from karty.bots.specs import PlayerSpec, read_player
from karty.catalogue import GAMES
from karty.catalogue.definition import GameDefinition
from karty.core.errors import InputError, KartyError, quoted
from karty.core.faults import FaultKind
from karty.core.match import LogEntry, Match
from karty.lab.records import Record
from karty.web.limits import LONGEST_NAME

OWN = "own:"
"""How the level of such a bot begins. Its name follows."""
MOST_PROCESSES = 16
_LIMITS = Limits(move_seconds=5)


class _OwnSeat:
    """One bot in one game. All its work is done in order, on a thread of its own."""

    def __init__(self, player: PlayerSpec, record: Record) -> None:
        self._seat = seat_for(player, SeatTerms(record.game, record.rules, _LIMITS))
        self._thread = ThreadPoolExecutor(1, "own bot")
        self._seen: tuple[LogEntry, ...] | None = None

    async def move(self, match: Match) -> Match:
        return await asyncio.wrap_future(self._thread.submit(self._moved, match.copy()))

    def close(self) -> None:
        self._thread.submit(self._seat.close)
        self._thread.shutdown(wait=False)

    def _moved(self, match: Match) -> Match:
        log = tuple(match.log)
        try:
            # A turn that a call cut short is made anew, and what the bot saw of it never happened.
            if self._seen is None or log[: len(self._seen)] != self._seen:
                self._seat.start_game(secrets.randbits(63))
            self._seen = log
            self._seat.play(match)
        except FaultError:
            self._seat.close()
            self._seen = None
            raise
        return match


class OwnBots:
    def __init__(self, players: Sequence[str] = ()) -> None:
        """Load each PLAYER once, to learn which games it plays. An `InputError` if none."""
        self._players: dict[str, dict[str, PlayerSpec]] = {}
        """By level, and then by the area of the games that it plays."""
        self._seats: OrderedDict[tuple[str, int, int], _OwnSeat] = OrderedDict()
        for text in players:
            by_area = _tried(text)
            self._players[self._free_level(next(iter(by_area.values())).name)] = by_area

    def levels_for(self, game: GameDefinition) -> list[str]:
        return [level for level, by_area in self._players.items() if game.area in by_area]

    async def move(self, level: str, table: str, record: Record, match: Match) -> Match:
        """A copy of `match` after the bot's next move, or a `FaultError`."""
        player = self._players.get(level, {}).get(record.game.area)
        if player is None:
            raise FaultError(Fault(FaultKind.LOAD, "was not given to this server with --bot"))
        key = (table, record.number, match.seat)
        try:
            seat = self._seats[key] = self._seats.get(key) or _OwnSeat(player, record)
            self._seats.move_to_end(key)
            if len(self._seats) > MOST_PROCESSES:  # The one that has waited longest starts anew.
                self._seats.popitem(last=False)[1].close()
            return await seat.move(match)
        except (KartyError, OSError) as error:
            raise FaultError(Fault(FaultKind.LOAD, f"could not be started: {error}")) from None

    def release(self, table: str) -> None:
        """End the processes of a table's bots."""
        for key in [key for key in self._seats if key[0] == table]:
            self._seats.pop(key).close()

    def _free_level(self, name: str) -> str:
        level, count = OWN + name[:LONGEST_NAME], 1
        while level in self._players:
            count += 1
            level = f"{OWN}{name[: LONGEST_NAME - 3]}#{count}"
        return level


def _tried(text: str) -> dict[str, PlayerSpec]:
    """The player for each family of games in which it loads."""
    found: dict[str, PlayerSpec] = {}
    reasons: dict[str, str] = {}
    for game in GAMES:
        if game.area in found or game.area in reasons:
            continue
        try:
            player = read_player(game, text)
            if player.is_interactive:
                raise InputError(f"The player {player.name} asks a person, so it is no bot.")
            with closing(seat_for(player, SeatTerms(game, game.rules, _LIMITS))) as seat:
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
