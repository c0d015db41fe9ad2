"""This module holds the live state of a table that is in memory."""

import asyncio
from collections import defaultdict

from karty.web.tables import lesson
from karty.web.tables.game import TableGame
from karty.web.tables.messages import events_for, play_state_for
from karty.web.tables.people.clocks import Attention, Countdown
from karty.web.tables.people.presence import Presence, PresenceStatus
from karty.web.tables.people.visitor import Visitor
from karty.web.tables.protocol import Json
from karty.web.tables.seating import STAND_IN_LEVEL, Occupant, Seating
from karty.web.tables.settings import ServerSettings
from karty.web.tables.storage import Storage

_MOST_STAND_IN_EVENTS = 12


class Table:
    """A `Table` holds one table's seating, game, visitors and clocks.

    Every change to the seating or the game is stored first, then takes effect, then is broadcast.
    """

    def __init__(
        self,
        name: str,
        seating: Seating,
        game: TableGame | None,
        storage: Storage,
        settings: ServerSettings,
    ) -> None:
        """Set up a table's live state from its stored seating and its game, if one is dealt.

        `name` is the secret part of the table's link. The seated people get a grace period in which
        to connect, before bots replace them.
        """
        self.name = name
        self.seating = seating
        self.game = game
        self.presence = Presence(settings.grace, self.broadcast)
        self.attention = Attention()
        self.ready: set[str] = set()
        """The identities of the people who have asked for a rematch."""
        self.faults: dict[int, str] = {}
        """The seats whose `--bot` strategy has failed in this game, with the kind of fault."""
        self.stand_in_events: dict[int, list[int]] = defaultdict(list)
        """By seat, the numbers of the events that a bot caused since the person last moved."""
        self.lock = asyncio.Lock()
        """The lock to hold from checking the table until changing it. Reading needs no lock."""
        self.changed = asyncio.Event()
        """An event that is set at every broadcast, to wake the bot driver."""
        self._held_up: TableGame | None = None
        """The latest position in which a bot's move had to wait for the bot to be compiled."""
        self._turn_clock = Countdown(self._time_is_up)
        self._host_clock = Countdown(self._host_is_idle)
        self._storage = storage
        self._settings = settings
        self.presence.wait_for(seating.people)

    @property
    def host(self) -> str | None:
        """Return the identity of the host, who is in charge of the table, or None if all are away.

        The host is whoever opened the table or, while they are away or idle, the first person who
        is neither.
        """
        people = sorted(self.seating.people, key=lambda each: each != self.seating.owner)
        staying = [
            each for each in people if self.presence.status(each) is not PresenceStatus.REPLACED
        ]
        return min(staying, key=lambda each: each in self.attention.idle, default=None)

    @property
    def gives_hints(self) -> bool:
        """Return whether hints are allowed: only for a lone person, outside the guided game."""
        return len(self.seating.people) == 1 and not self.seating.is_lesson

    @property
    def is_paused(self) -> bool:
        """Return whether the game must wait, because no seated person is there to follow it."""
        return PresenceStatus.HERE not in map(self._status, self.seating.people)

    @property
    def rematch_is_agreed(self) -> bool:
        """Return whether someone has asked for a rematch, and nobody's answer is still awaited."""
        return bool(self.ready) and not self._awaited_people()

    @property
    def bot_due(self) -> str | None:
        """Return the level of the bot that should move now, or None if no bot should."""
        if self.game is None or self.game.match.is_over or self.is_paused:
            return None
        seat = self.game.match.seat
        player = self.seating.players[seat]
        if player.identity:
            # Coming back does not win more time for a turn whose time is up.
            return (
                STAND_IN_LEVEL if self._turn_clock.has_ended or not self._awaited_people() else None
            )
        return STAND_IN_LEVEL if seat in self.faults else player.bot

    async def reseat(self, seating: Seating) -> None:
        """Store and adopt a new seating. The game stays on the table if the seating is dealt."""
        await self._commit(seating, self.game if seating.is_dealt else None, [])

    async def deal(self) -> None:
        """Deal the next game, store it and send it to the visitors."""
        seating = self.seating.dealt()
        game = TableGame.deal(seating, self._settings.shuffler)
        await self._commit(seating, game, game.lines_since(None))

    async def advance(self, game: TableGame) -> None:
        """Store and adopt `game`, which continues the one on the table; score it if it is over."""
        outcome = game.record.outcome
        seating = self.seating.scored(outcome.places) if outcome else self.seating
        await self._commit(seating, game, game.lines_since(self.game))

    def note_activity(self, identity: str | None) -> None:
        """Note that a person has done something, so that they do not count as idle."""
        if self.attention.mark_active(identity):
            self.broadcast()
        elif self._host_clock.key and identity == self.host:
            self._host_clock.stop()
            self._set_clocks()

    def announce_warm_up(self, game: TableGame) -> None:
        """Tell the visitors that the bots are getting ready, until `game` has moved on."""
        self._held_up = game
        self.broadcast()

    def close(self) -> None:
        """Cancel all of the table's timers."""
        self.presence.close()
        self._turn_clock.stop()
        self._host_clock.stop()

    def broadcast(self) -> None:
        """Update the clocks, and send the state to each visitor for whom it has changed.

        The others are sent nothing, so they cannot tell that anything has happened.
        """
        self._set_clocks()
        shared = self._shared_state()
        for visitor in self.presence.visitors:
            last_state = visitor.last_state
            state = self.state_for(visitor, shared)
            if state["events"] or visitor.last_state != last_state:
                visitor.send(state)
        self.changed.set()

    def state_for(self, visitor: Visitor, shared: Json | None = None) -> Json:
        """Return the table's state for `visitor`, with the events that are new to them.

        The state is noted as sent, so the caller must send it.
        """
        seating, game, last_state = self.seating, self.game, visitor.last_state
        seat = seating.seat_of(visitor.identity)
        if last_state is None or (last_state["number"], last_state["you"]) != (
            seating.number,
            seat,
        ):
            visitor.events_sent = 0
        events = events_for(game, seat, visitor.events_sent, visitor.words) if game else []
        visitor.events_sent = events[-1]["n"] if events else visitor.events_sent
        shared, play = shared or self._shared_state(), game and play_state_for(game, seat)
        if game and play and seating.is_lesson:
            play = lesson.with_guide(play, game.match, visitor.words)
        stood_in = self.stand_in_events.get(seat, []) if seat is not None else []
        visitor.last_state = {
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
        return {**visitor.last_state, "events": events, "seconds_left": seconds_left}

    def _shared_state(self) -> Json:
        """Return the part of the table's state that is the same for every visitor."""
        seating, host = self.seating, self.host
        is_timed = self._turn_clock.key is not None and bool(self._awaited_people())
        return {
            "type": "state",
            "game": seating.game,
            "rules": seating.rules,
            "rounds": seating.rounds,
            "number": seating.number,
            "players": [self._describe_player(*each, host) for each in enumerate(seating.players)],
            "queue": [player.name for player in seating.queue],
            "clock": seating.clock,
            "timed": is_timed and not self._turn_clock.has_ended,
            "paused": self.is_paused,
            "warming_up": self.game is not None and self.game is self._held_up,
        }

    def _describe_player(self, seat: int, player: Occupant, host: str | None) -> Json:
        """Return what every page shows about the player in this seat."""
        return {
            "name": player.name,
            "bot": player.bot,
            "wins": player.wins,
            "presence": self._status(player.identity) if player.identity else PresenceStatus.HERE,
            "ready": player.identity in self.ready,
            "host": host is not None and player.identity == host,
            "vacated": player.is_vacated,
            "fault": self.faults.get(seat),
        }

    def _status(self, identity: str) -> PresenceStatus:
        """Return a person's presence, counting them as replaced while a bot stands in."""
        if identity in self.attention.played_for:
            return PresenceStatus.REPLACED
        return self.presence.status(identity)

    def _awaited_people(self) -> list[str]:
        """Return the people whose move, or whose yes to a rematch, the table is waiting for."""
        people, game = self.seating.people, self.game
        if game is None:
            return []
        if game.match.is_over:
            people = [each for each in people if self.ready and each not in self.ready]
        else:
            people = [each for each in people if self.seating.seat_of(each) == game.match.seat]
        return [each for each in people if self._status(each) is not PresenceStatus.REPLACED]

    def _set_clocks(self) -> None:
        """Start, keep or stop the turn clock, and the timer that replaces an idle host.

        The host is the person in charge of the table.
        """
        seating, game, host = self.seating, self.game, self.host
        is_shared = len(seating.people) > 1 and not self.is_paused
        is_playing = game is not None and not game.match.is_over
        wait = None
        if is_shared and seating.clock and game and (is_playing or self.ready):
            wait = (game.public_turn, seating.clock)
            if is_playing and seating.players[game.match.seat].bot:
                wait = None
        self._turn_clock.wait_for(wait, seating.clock * self._settings.second)

        # In a game that has a clock, the turn clock is what detects an idle host.
        needs_host = not is_playing or (not seating.clock and host in self._awaited_people())
        is_timed = is_shared and needs_host and bool(self._possible_hosts())
        self._host_clock.wait_for(host if is_timed else None, self._settings.host_patience)

    def _possible_hosts(self) -> list[str]:
        """Return the other people who are present and active, and so could take over as host."""
        others = set(self.seating.people) - self.attention.idle - {self.host}
        return [each for each in others if self._status(each) is PresenceStatus.HERE]

    def _time_is_up(self) -> None:
        """Have bots stand in for the people who let the turn clock run out."""
        self.attention.stand_in_for(self._awaited_people())
        self.broadcast()

    def _host_is_idle(self) -> None:
        """Mark the host as idle, so that the role passes to someone else."""
        if host := self.host:
            self.attention.idle.add(host)
        self.broadcast()

    async def _commit(
        self, seating: Seating, game: TableGame | None, lines: list[tuple[int, str]]
    ) -> None:
        """Store the seating and the game's new lines, then adopt both and broadcast the state."""
        await self._storage.save(self.name, seating, lines)
        if game is None or seating.number != self.seating.number:
            self.ready.clear()
            self.faults.clear()
            self.stand_in_events.clear()
        self.seating, self.game = seating, game
        self.ready &= set(seating.people)
        self.broadcast()
