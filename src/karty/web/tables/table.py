"""A table that is in memory. Every change is stored first, then takes effect, then is told."""

import asyncio
from collections import defaultdict

from karty.web.tables import lesson
from karty.web.tables.game import TableGame
from karty.web.tables.messages import events_for, play_for
from karty.web.tables.people.clocks import Attention, Countdown
from karty.web.tables.people.presence import Presence, Status
from karty.web.tables.people.visitor import Visitor
from karty.web.tables.protocol import Json
from karty.web.tables.seating import STAND_IN, Occupant, Seating
from karty.web.tables.settings import Settings
from karty.web.tables.storage import Storage

_MOST_STAND_IN_EVENTS = 12


class Table:
    def __init__(
        self,
        name: str,
        seating: Seating,
        game: TableGame | None,
        storage: Storage,
        settings: Settings,
    ) -> None:
        self.name = name
        self.seating = seating
        self.game = game
        self.presence = Presence(settings.grace, self.tell_all)
        self.attention = Attention()
        self.ready: set[str] = set()
        """Who has asked for a rematch."""
        self.faults: dict[int, str] = {}
        """The seats whose own bot has failed in this game, with the kind of fault."""
        self.stand_in_events: dict[int, list[int]] = defaultdict(list)
        """By seat, the numbers of the events that a bot has caused since its person last moved."""
        self.lock = asyncio.Lock()
        """Held from looking at the table to changing it. Reading alone needs no lock."""
        self.changed = asyncio.Event()
        self._turn_clock = Countdown(self._time_is_up)
        self._host_clock = Countdown(self._host_is_idle)
        self._storage = storage
        self._settings = settings
        self.presence.wait_for(seating.people)

    @property
    def host(self) -> str | None:
        """Whoever opened the table or, while they are away or idle, the first person who is not."""
        people = sorted(self.seating.people, key=lambda each: each != self.seating.owner)
        staying = [each for each in people if self.presence.status(each) is not Status.REPLACED]
        return min(staying, key=lambda each: each in self.attention.idle, default=None)

    @property
    def gives_hints(self) -> bool:
        return len(self.seating.people) == 1 and not self.seating.is_lesson

    @property
    def is_paused(self) -> bool:
        """With no player watching, the game waits."""
        return Status.HERE not in map(self._status, self.seating.people)

    @property
    def rematch_is_agreed(self) -> bool:
        return bool(self.ready) and not self._awaited()

    @property
    def bot_due(self) -> str | None:
        """The bot that is to move."""
        if self.game is None or self.game.match.is_over or self.is_paused:
            return None
        seat = self.game.match.seat
        player = self.seating.players[seat]
        if player.identity:
            # Coming back does not win more time for a turn whose time is up.
            return STAND_IN if self._turn_clock.has_ended or not self._awaited() else None
        return STAND_IN if seat in self.faults else player.bot

    async def reseat(self, seating: Seating) -> None:
        """Change who plays, or how. The game stays on the table if the seating says so."""
        await self._commit(seating, self.game if seating.is_dealt else None, [])

    async def deal(self) -> None:
        seating = self.seating.dealt()
        game = TableGame.deal(seating, self._settings.shuffler)
        await self._commit(seating, game, game.lines_since(None))

    async def advance(self, game: TableGame) -> None:
        """Go on to `game`, which follows from the one on the table."""
        outcome = game.record.outcome
        seating = self.seating.scored(outcome.places) if outcome else self.seating
        await self._commit(seating, game, game.lines_since(self.game))

    def note_activity(self, identity: str | None) -> None:
        """A person has done something, so they are not idle."""
        if self.attention.wake(identity):
            self.tell_all()
        elif self._host_clock.key and identity == self.host:
            self._host_clock.stop()
            self._set_clocks()

    def close(self) -> None:
        self.presence.close()
        self._turn_clock.stop()
        self._host_clock.stop()

    def tell_all(self) -> None:
        """Send the state to those for whom it has changed; the others learn of no activity."""
        self._set_clocks()
        shared = self._shared_state()
        for visitor in self.presence.visitors:
            told = visitor.told
            state = self.state_for(visitor, shared)
            if state["events"] or visitor.told != told:
                visitor.send(state)
        self.changed.set()

    def state_for(self, visitor: Visitor, shared: Json | None = None) -> Json:
        """The state, with the events that are new to `visitor`. It must then be sent."""
        seating, game, told = self.seating, self.game, visitor.told
        seat = seating.seat_of(visitor.identity)
        if told is None or (told["number"], told["you"]) != (seating.number, seat):
            visitor.events_told = 0
        events = events_for(game, seat, visitor.events_told, visitor.words) if game else []
        visitor.events_told = events[-1]["n"] if events else visitor.events_told
        shared, play = shared or self._shared_state(), game and play_for(game, seat)
        if game and play and seating.is_lesson:
            play = lesson.guided(play, game.match, visitor.words)
        stood_in = self.stand_in_events.get(seat, []) if seat is not None else []
        visitor.told = {
            **shared,
            "you": seat,
            "host": seat is not None and shared["players"][seat]["host"],
            "idle": visitor.identity in self.attention.idle,
            "queued": seating.queued_as(visitor.identity),
            "hints": seat is not None and self.gives_hints,
            "stand_in_events": stood_in[-_MOST_STAND_IN_EVENTS:],
            "play": play,
        }
        seconds_left = round(self._turn_clock.seconds_left / self._settings.second)
        return {**visitor.told, "events": events, "seconds_left": seconds_left}

    def _shared_state(self) -> Json:
        seating, host = self.seating, self.host
        is_timed = self._turn_clock.key is not None and bool(self._awaited())
        return {
            "type": "state",
            "game": seating.game,
            "rules": seating.rules,
            "rounds": seating.rounds,
            "number": seating.number,
            "players": [self._shown(*each, host) for each in enumerate(seating.players)],
            "queue": [player.name for player in seating.queue],
            "clock": seating.clock,
            "timed": is_timed and not self._turn_clock.has_ended,
            "paused": self.is_paused,
        }

    def _shown(self, seat: int, player: Occupant, host: str | None) -> Json:
        return {
            "name": player.name,
            "bot": player.bot,
            "wins": player.wins,
            "presence": self._status(player.identity) if player.identity else Status.HERE,
            "ready": player.identity in self.ready,
            "host": host is not None and player.identity == host,
            "vacated": player.is_vacated,
            "fault": self.faults.get(seat),
        }

    def _status(self, identity: str) -> Status:
        if identity in self.attention.played_for:
            return Status.REPLACED
        return self.presence.status(identity)

    def _awaited(self) -> list[str]:
        """The people whose move, or whose yes to a rematch, the table is waiting for."""
        people, game = self.seating.people, self.game
        if game is None:
            return []
        if game.match.is_over:
            people = [each for each in people if self.ready and each not in self.ready]
        else:
            people = [each for each in people if self.seating.seat_of(each) == game.match.seat]
        return [each for each in people if self._status(each) is not Status.REPLACED]

    def _set_clocks(self) -> None:
        seating, game, host = self.seating, self.game, self.host
        is_shared = len(seating.people) > 1 and not self.is_paused
        is_playing = game is not None and not game.match.is_over
        wait = None
        if is_shared and seating.clock and game and (is_playing or self.ready):
            wait = (game.public_turn, seating.clock)
            if is_playing and seating.players[game.match.seat].bot:
                wait = None
        self._turn_clock.time(wait, seating.clock * self._settings.second)

        # In a game that has a clock, that clock is what finds an idle host.
        needs_host = not is_playing or (not seating.clock and host in self._awaited())
        is_timed = is_shared and needs_host and bool(self._heirs())
        self._host_clock.time(host if is_timed else None, self._settings.host_patience)

    def _heirs(self) -> list[str]:
        """Those who could take over as host."""
        others = set(self.seating.people) - self.attention.idle - {self.host}
        return [each for each in others if self._status(each) is Status.HERE]

    def _time_is_up(self) -> None:
        self.attention.stand_in_for(self._awaited())
        self.tell_all()

    def _host_is_idle(self) -> None:
        if host := self.host:
            self.attention.idle.add(host)
        self.tell_all()

    async def _commit(
        self, seating: Seating, game: TableGame | None, lines: list[tuple[int, str]]
    ) -> None:
        await self._storage.save(self.name, seating, lines)
        if game is None or seating.number != self.seating.number:
            self.ready.clear()
            self.faults.clear()
            self.stand_in_events.clear()
        self.seating, self.game = seating, game
        self.ready &= set(seating.people)
        self.tell_all()
