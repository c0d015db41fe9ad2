"""Who sits at a table and what they play: a value that is stored whole, and replaced to change."""

import secrets
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Self

import msgspec
from msgspec.structs import replace

from karty.catalogue import game_named
from karty.catalogue.definition import GameDefinition
from karty.core.errors import InputError
from karty.core.options import HouseRules, Value
from karty.text.plain import one_line
from karty.web.limits import LONGEST_NAME, MOST_SEATS, RefusalError
from karty.web.own_bots import OWN
from karty.web.tables.house_rules import changed_rules
from karty.web.tables.protocol import CardChange

STAND_IN = "medium"
USUAL_ROUNDS = 5
_BOT_NAMES = ("Basia", "Czesiek", "Dorota", "Franek", "Gucio", "Hela", "Irek", "Jadzia", "Kazik")


class Occupant(msgspec.Struct, frozen=True):
    name: str
    identity: str | None = None
    """A person's; a bot has none."""
    bot: str | None = None
    """A strength, or the key of one of the server's own bots."""
    wins: int = 0
    is_vacated: bool = False
    """Whether its person has left for good, so that a bot has it until the game is over."""


class Seating(msgspec.Struct, frozen=True):
    game: str
    rules: dict[str, Value]
    rounds: int
    owner: str
    """The identity of whoever opened the table."""
    players: tuple[Occupant, ...]
    """By seat."""
    number: int = 0
    """How many games have been dealt."""
    is_dealt: bool = False
    """Whether game `number` is on the table, be it over or not."""
    clock: int = 60
    """The seconds for a turn, where several people play; 0 is no limit."""
    queue: tuple[Occupant, ...] = ()
    """Those who have asked for a seat in the next game."""
    wins_of_absent: dict[str, int] = {}
    """By identity, for when they sit down again."""
    other_games: dict[str, tuple[dict[str, Value], int]] = {}
    """The rules and rounds that were chosen for each game before another was picked."""
    is_lesson: bool = False
    """Whether the game on the table is the guided one."""

    @classmethod
    def new(cls, game: str, identity: str, name: str) -> Self:
        return cls("", {}, 1, identity, ()).playing(game).with_person(name, identity)

    @property
    def definition(self) -> GameDefinition:
        return game_named(self.game)

    @property
    def house_rules(self) -> HouseRules:
        return self.definition.rules.changed(self.rules)

    @property
    def people(self) -> list[str]:
        return [player.identity for player in self.players if player.identity]

    def seat_of(self, identity: str | None) -> int | None:
        seats = (seat for seat, player in enumerate(self.players) if player.identity == identity)
        return next(seats, None) if identity else None

    def queued_as(self, identity: str | None) -> str | None:
        return next((each.name for each in self.queue if each.identity == identity), None)

    def is_called(self, identity: str | None, name: str) -> bool:
        everyone = (*self.players, *self.queue) if identity else ()
        return any((each.identity, each.name) == (identity, name) for each in everyone)

    def identity_called(self, name: str) -> str:
        for player in self.players:
            if player.name == name and player.identity:
                return player.identity
        raise RefusalError("no_player")

    def playing(self, game: str) -> Self:
        definition = game_named(game)
        chosen = self.other_games | ({self.game: (self.rules, self.rounds)} if self.game else {})
        usual = definition.rules.as_dict(), USUAL_ROUNDS if definition.unit == "round" else 1
        rules, rounds = chosen.pop(definition.name, usual)
        return replace(self, game=definition.name, rules=rules, rounds=rounds, other_games=chosen)

    def with_clock(self, seconds: int) -> Self:
        return replace(self, clock=seconds)

    def with_rounds(self, rounds: int) -> Self:
        return replace(self, rounds=rounds) if self.definition.unit == "round" else self

    def with_rules(self, changes: Mapping[str, Value], card: CardChange | None = None) -> Self:
        rules = changed_rules(self.definition, self.house_rules, changes, card)
        return replace(self, rules=rules.as_dict())

    def with_person(self, name: str, identity: str) -> Self:
        """Seat a person or, if they are seated, rename them. During a game, they queue."""
        name, seat = _checked_name(name), self.seat_of(identity)
        if self.is_dealt and seat is not None:
            raise RefusalError("started")
        if seat is None:
            person = Occupant(name, identity, wins=self.wins_of_absent.get(identity, 0))
            return self._with_queued(person) if self.is_dealt else self._with(person)
        before, player, after = self.players[:seat], self.players[seat], self.players[seat + 1 :]
        if _is_taken(name, before + after):
            raise RefusalError("name_taken", name=name)
        return replace(self, players=(*before, replace(player, name=name), *after))

    def with_bot(self, level: str) -> Self:
        names = secrets.SystemRandom().sample(_BOT_NAMES, len(_BOT_NAMES))
        if level.startswith(OWN):
            own = level.removeprefix(OWN)
            names = [own, *(f"{own[: LONGEST_NAME - 2]} {n}" for n in range(2, MOST_SEATS + 2))]
        name = next(name for name in names if not _is_taken(name, self.players))
        return self._with(Occupant(name, bot=level))

    def with_bots_among(self, levels: Sequence[str]) -> Self:
        """A bot that cannot play this game gives way to the strongest built-in one that can."""
        strongest = [level for level in levels if not level.startswith(OWN)][-1]
        unfit = [each for each in self.players if each.bot and each.bot not in levels]
        seating = replace(self, players=tuple(each for each in self.players if each not in unfit))
        for _ in unfit[: max(0, self._most_seats - len(seating.players))]:
            seating = seating.with_bot(strongest)
        return seating

    def without(self, name: str) -> Self:
        if self.is_lesson:
            raise RefusalError("started")
        if _named(name, self.queue):
            return replace(self, queue=tuple(each for each in self.queue if each.name != name))
        if (player := _named(name, self.players)) is None:
            return self
        heir = [Occupant(name, bot=STAND_IN, is_vacated=True)] if self.is_dealt else []
        seat = self.players.index(player)
        players = (*self.players[:seat], *heir, *self.players[seat + 1 :])
        wins = {player.identity: player.wins} if player.identity and player.wins else {}
        return replace(self, players=players, wins_of_absent=self.wins_of_absent | wins)

    def dealt(self) -> Self:
        """For the next game. After the first the seats move up one, as the first seat matters."""
        seating, fewest = self.reopened(), self.definition.seats[0]
        while self.is_dealt and len(seating.players) < fewest:
            seating = seating.with_bot(STAND_IN)
        players = seating.players
        if len(players) < fewest:
            raise RefusalError("too_few_players", count=fewest)
        if len(players) > self._most_seats:
            raise RefusalError("too_many_players", count=self._most_seats)
        if not self._can_seat(len(players)):
            raise RefusalError("too_few_cards")
        if self.number:
            players = players[1:] + players[:1]
        return replace(seating, players=players, number=self.number + 1, is_dealt=True)

    def as_lesson(self) -> Self:
        return replace(self.with_bot("easy").dealt(), is_lesson=True)

    def scored(self, places: Sequence[int]) -> Self:
        players = tuple(
            replace(player, wins=player.wins + (place == 1))
            for player, place in zip(self.players, places, strict=True)
        )
        return replace(self, players=players)

    def reopened(self) -> Self:
        """Between games. Those in the queue sit down, in a bot's place if there is no other."""
        players = [each for each in self.players if not each.is_vacated]
        for person in self.queue:
            if not self._can_seat(len(players) + 1):
                players.remove([each for each in players if each.bot][-1])
            players.append(person)
        return replace(self, players=tuple(players), queue=(), is_dealt=False, is_lesson=False)

    @property
    def _most_seats(self) -> int:
        return min(MOST_SEATS, self.definition.seats[-1])

    def _can_seat(self, count: int) -> bool:
        try:
            self.definition.check_table(self.house_rules, max(count, self.definition.seats[0]))
        except InputError:
            return False
        return count <= self._most_seats

    def _with_queued(self, person: Occupant) -> Self:
        queue = tuple(each for each in self.queue if each.identity != person.identity)
        if not self._can_seat(len(self.people) + len(queue) + 1):
            raise RefusalError("no_seat")
        if _is_taken(person.name, [each for each in self.players + queue if not each.is_vacated]):
            raise RefusalError("name_taken", name=person.name)
        return replace(self, queue=(*queue, person))

    def _with(self, player: Occupant) -> Self:
        if len(self.players) >= self._most_seats:
            raise RefusalError("no_seat")
        if _is_taken(player.name, self.players):
            raise RefusalError("name_taken", name=player.name)
        return replace(self, players=(*self.players, player))


def _is_taken(name: str, players: Sequence[Occupant]) -> bool:
    return any(player.name.casefold() == name.casefold() for player in players)


def _named(name: str, players: Sequence[Occupant]) -> Occupant | None:
    return next((player for player in players if player.name == name), None)


def _checked_name(typed: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    is_visible = any(unicodedata.category(letter)[0] in "LNPS" for letter in name)
    if not is_visible or len(name) > LONGEST_NAME or one_line(name) != name:
        raise RefusalError("name", most=LONGEST_NAME)
    return name
