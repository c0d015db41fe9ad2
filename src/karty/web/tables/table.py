"""A table that is in memory. Every change is stored first, then takes effect, then is told."""

import asyncio

from karty.web.tables.game import Game
from karty.web.tables.messages import events_for, play_for
from karty.web.tables.presence import Presence, Status
from karty.web.tables.protocol import Json, Level
from karty.web.tables.seating import Player, Seating
from karty.web.tables.settings import Settings
from karty.web.tables.storage import Storage
from karty.web.tables.visitor import Visitor

_STAND_IN: Level = "medium"


class Table:
    def __init__(
        self, name: str, seating: Seating, game: Game | None, storage: Storage, settings: Settings
    ) -> None:
        self.seating = seating
        self.game = game
        self.presence = Presence(settings.grace, self.tell_all)
        self.ready: set[str] = set()
        """Who has asked for a rematch."""
        self.lock = asyncio.Lock()
        """Held from looking at the table to changing it. Reading alone needs no lock."""
        self.changed = asyncio.Event()
        self._name = name
        self._storage = storage
        self._shuffler = settings.shuffler
        self.presence.wait_for(seating.people)

    @property
    def host(self) -> str | None:
        """Whoever opened the table or, while they are away, the first person who is not."""
        return next(iter(self._staying([self.seating.owner, *self.seating.people])), None)

    @property
    def gives_hints(self) -> bool:
        return len(self.seating.people) == 1

    @property
    def rematch_is_agreed(self) -> bool:
        return bool(self.ready) and self.ready.issuperset(self._staying(self.seating.people))

    @property
    def bot_due(self) -> Level | None:
        """The strength of the bot that is to move. With no player here, the game waits."""
        statuses = map(self.presence.status, self.seating.people)
        if self.game is None or self.game.match.is_over or Status.HERE not in statuses:
            return None
        player = self.seating.players[self.game.match.seat]
        if player.identity and self.presence.status(player.identity) is Status.REPLACED:
            return _STAND_IN
        return player.bot

    async def reseat(self, seating: Seating) -> None:
        """Change the table between games."""
        await self._commit(seating, None, [])

    async def deal(self) -> None:
        seating = self.seating.dealt()
        game = Game.deal(seating, self._shuffler)
        await self._commit(seating, game, game.lines_since(None))

    async def advance(self, game: Game) -> None:
        """Go on to `game`, which follows from the one on the table."""
        outcome = game.record.outcome
        seating = self.seating.scored(outcome.places) if outcome else self.seating
        await self._commit(seating, game, game.lines_since(self.game))

    def tell_all(self) -> None:
        """Send the state to those for whom it has changed; the others learn of no activity."""
        for visitor in self.presence.visitors:
            told = visitor.told
            state = self.state_for(visitor)
            if state["events"] or visitor.told != told:
                visitor.send(state)
        self.changed.set()

    def state_for(self, visitor: Visitor) -> Json:
        """The state, with the events that are new to `visitor`. It must then be sent."""
        seating, game = self.seating, self.game
        seat = seating.seat_of(visitor.identity)
        if visitor.told is None or visitor.told["number"] != seating.number:
            visitor.events_told = 0
        events = events_for(game, seat, visitor.events_told, visitor.words) if game else []
        visitor.events_told = events[-1]["n"] if events else visitor.events_told
        visitor.told = {
            "type": "state",
            "game": seating.game,
            "rules": seating.rules,
            "rounds": seating.rounds,
            "number": seating.number,
            "players": [self._shown(player) for player in seating.players],
            "you": seat,
            "host": seat is not None and visitor.identity == self.host,
            "hints": seat is not None and self.gives_hints,
            "play": game and play_for(game, seat),
        }
        return {**visitor.told, "events": events}

    def _shown(self, player: Player) -> Json:
        return {
            "name": player.name,
            "bot": player.bot,
            "wins": player.wins,
            "presence": self.presence.status(player.identity) if player.identity else Status.HERE,
            "ready": player.identity in self.ready,
        }

    def _staying(self, identities: list[str]) -> list[str]:
        return [each for each in identities if self.presence.status(each) is not Status.REPLACED]

    async def _commit(
        self, seating: Seating, game: Game | None, lines: list[tuple[int, str]]
    ) -> None:
        await self._storage.save(self._name, seating, lines)
        self.seating, self.game = seating, game
        self.ready.clear()
        self.tell_all()
