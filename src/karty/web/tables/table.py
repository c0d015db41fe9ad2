"""This module holds the live state of a table that is in memory."""

import asyncio
from collections import defaultdict

from karty.web.limits import RefusalError
from karty.web.tables import lesson
from karty.web.tables.game import TableGame
from karty.web.tables.messages import describe_seating, events_for, play_state_for
from karty.web.tables.occupants import STAND_IN_LEVEL
from karty.web.tables.people.attendance import Attendance
from karty.web.tables.people.clocks import Attention, Countdown
from karty.web.tables.people.presence import Presence
from karty.web.tables.people.visitor import Visitor
from karty.web.tables.protocol import Json
from karty.web.tables.seating import Seating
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
        self.is_hurried = False
        """Whether someone has asked for the result, so that the bots left make no pauses."""
        self.stand_in_events: dict[int, list[int]] = defaultdict(list)
        """By seat, the numbers of the events that a bot caused since the person last moved."""
        self.lock = asyncio.Lock()
        """The lock to hold from checking the table until changing it. Reading needs no lock."""
        self.changed = asyncio.Event()
        """An event that is set at every broadcast, to wake the bot driver."""
        self._held_up: TableGame | None = None
        """The latest position in which a bot's move had to wait for the bot to be compiled."""
        self._turn_clock = Countdown(self._time_is_up)
        """The countdown of the wait for a person's move, or for the answers to a rematch."""
        self._host_clock = Countdown(self._host_is_idle)
        self._storage = storage
        self._settings = settings
        self.presence.wait_for(seating.members)

    @property
    def attendance(self) -> Attendance:
        """Return who is at the table now, who runs it, and whom it waits for."""
        return Attendance(self.seating, self.game, self.presence, self.attention, self.ready)

    @property
    def gives_hints(self) -> bool:
        """Return whether hints are allowed: only for a lone person, outside the guided game."""
        return len(self.seating.people) == 1 and not self.seating.is_lesson

    @property
    def rematch_is_agreed(self) -> bool:
        """Return whether someone has asked for a rematch, and nobody's answer is still awaited."""
        return bool(self.ready) and not self.attendance.awaited

    @property
    def only_bots_are_left(self) -> bool:
        """Return whether a game is going on in which bots make all the moves that remain."""
        game, attendance = self.game, self.attendance
        if game is None or game.match.is_over or attendance.is_paused:
            return False
        finished = game.finished_seats
        return all(self.seating.seat_of(each) in finished for each in attendance.playing)

    @property
    def bot_due(self) -> str | None:
        """Return the level of the bot that should move now, or None if no bot should."""
        game, attendance = self.game, self.attendance
        if game is None or game.match.is_over or attendance.is_paused:
            return None
        # Coming back does not win more time for a turn whose time is up.
        if attendance.awaited and not (self._has_time_limit and self._turn_clock.has_ended):
            return None
        return self.level_on_turn(game)

    def level_on_turn(self, game: TableGame) -> str:
        """Return the level of the bot that plays the seat on turn, if no person does."""
        seat = game.match.seat
        level = self.seating.players[seat].bot
        return level if level and not game.fault_of(seat) else STAND_IN_LEVEL

    async def reseat(self, seating: Seating) -> None:
        """Store and adopt a new seating. The game stays on the table if the seating is dealt."""
        await self._commit(seating, self.game if seating.is_dealt else None, [])

    async def remove(self, name: str) -> None:
        """Take a player out of the queue or their seat. What they have achieved stays theirs."""
        seating, game = self.seating, self.game
        seat = seating.seat_named(name)
        if game is None or seat is None or game.match.is_over:
            await self.reseat(seating.without(name, has_finished=True))
        elif seat in (finished := game.finished_seats):
            await self.reseat(seating.without(name, has_finished=True, has_won=seat == finished[0]))
        else:
            renamed = game.with_seat_given_up(seat)
            await self._commit(seating.without(name), renamed, renamed.lines_since(game))

    async def deal(self) -> None:
        """Deal the next game, store it and send it to the visitors."""
        seating = self.seating.dealt()
        game = TableGame.deal(seating, self._settings.shuffler)
        await self._commit(seating, game, game.lines_since(None))

    async def deal_rematch(self) -> None:
        """Deal the agreed rematch or, if the rules do not suit these players, reopen the lobby."""
        try:
            self.seating.dealt()
        except RefusalError:
            await self.reseat(self.seating.reopened())
        else:
            await self.deal()

    async def advance(self, game: TableGame) -> None:
        """Store and adopt `game`, which continues the one on the table; score it if it is over."""
        outcome = game.record.outcome
        seating = self.seating.scored(outcome.places) if outcome else self.seating
        await self._commit(seating, game, game.lines_since(self.game))

    def note_activity(self, identity: str | None) -> None:
        """Note that a person has done something, so that they do not count as idle."""
        if identity is None or identity not in self.seating.members:
            return
        attendance = self.attendance
        if identity == attendance.host:
            self._host_clock.stop()
        restarts_wait = identity in attendance.awaited and not self._has_time_limit
        was_overdue = restarts_wait and self._turn_clock.has_ended
        if restarts_wait:
            self._turn_clock.stop()
        if self.attention.mark_active(identity) or was_overdue:
            self.broadcast()
        else:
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
        self.is_hurried = self.is_hurried and self.only_bots_are_left  # A person may be back.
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
        seat, name = seating.seat_of(visitor.identity), seating.name_of(visitor.identity)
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
            "host": name is not None and name == shared["host_name"],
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
        attendance, clock = self.attendance, self._turn_clock
        is_waiting = clock.key is not None and bool(attendance.awaited)
        return {
            "type": "state",
            **describe_seating(attendance),
            "timed": is_waiting and self._has_time_limit and not clock.has_ended,
            "overdue": is_waiting and not self._has_time_limit and clock.has_ended,
            "patience": self._settings.host_patience,
            "only_bots": self.only_bots_are_left,
            "hurried": self.is_hurried,
            "warming_up": self.game is not None and self.game is self._held_up,
        }

    @property
    def _has_time_limit(self) -> bool:
        """Return whether the turn clock applies: the host has set it, and several people play."""
        return bool(self.seating.clock) and len(self.seating.people) > 1

    def _set_clocks(self) -> None:
        """Start, keep or stop the turn clock, and the timer that replaces an idle host.

        Without a time limit, the turn clock measures how long the awaited people have been idle.
        """
        seating, game, attendance = self.seating, self.game, self.attendance
        patience = self._settings.host_patience
        seconds = seating.clock * self._settings.second if self._has_time_limit else patience
        is_playing = game is not None and not game.match.is_over
        if game and is_playing:
            is_due = bool(seating.players[game.match.seat].identity) and not attendance.is_paused
        else:
            is_due = bool(self.ready)
        wait = (game.public_turn, seconds) if game and is_due and len(seating.members) > 1 else None
        self._turn_clock.wait_for(wait, seconds)

        # During a game, only a wait that has no time limit needs a host to end it.
        is_held_up = attendance.is_paused or (attendance.awaited and not self._has_time_limit)
        needs_host = (is_held_up or not is_playing) and attendance.possible_hosts
        key = (attendance.host, game and game.public_turn) if needs_host else None
        self._host_clock.wait_for(key, patience)

    def _time_is_up(self) -> None:
        """Have bots stand in for the awaited people. The host decides on a move with no limit."""
        if self._has_time_limit or self.ready:
            self.attention.stand_in_for(self.attendance.awaited)
        self.broadcast()

    def _host_is_idle(self) -> None:
        """Mark the host as idle, so that the role passes on: to someone active, if anyone is."""
        attendance, attention = self.attendance, self.attention
        others = [each for each in self.seating.members if each != attendance.host]
        silent = attention.silent_for(self._settings.host_patience, others)
        if set(attendance.possible_hosts) - set(silent):
            attention.idle.update(silent)
        attention.idle.update(filter(None, [attendance.host]))
        self.broadcast()

    async def _commit(
        self, seating: Seating, game: TableGame | None, lines: list[tuple[int, str]]
    ) -> None:
        """Store the seating and the game's new lines, then adopt both and broadcast the state."""
        await self._storage.save(self.name, seating, lines)
        if game is None or seating.number != self.seating.number:
            self.ready.clear()
            self.stand_in_events.clear()
        self.seating, self.game = seating, game
        self.ready &= set(seating.members)
        self.attention.keep_only(seating.members)
        self.broadcast()
