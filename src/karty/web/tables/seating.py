"""This module describes who sits at a table and what they play."""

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
from karty.web.own_bots import OWN_LEVEL_PREFIX
from karty.web.tables.house_rules import changed_rules
from karty.web.tables.protocol import CardChange

STAND_IN_LEVEL = "medium"
"""The level of the bot that plays in place of an absent person or a failed bot."""
USUAL_ROUNDS = 5
_BOT_NAMES = ("Basia", "Czesiek", "Dorota", "Franek", "Gucio", "Hela", "Irek", "Jadzia", "Kazik")


class Occupant(msgspec.Struct, frozen=True):
    """An `Occupant` is a person or a bot who has a seat, or a person who is queuing for one."""

    name: str
    identity: str | None = None
    """The hash of a person's browser token; None for a bot."""
    bot: str | None = None
    """A bot's level: a built-in strength, or the key of a `--bot` strategy. None for a person."""
    wins: int = 0
    is_vacated: bool = False
    """Whether the seat's player has left for good, so that a bot has it until the game ends."""


class Seating(msgspec.Struct, frozen=True):
    """A `Seating` holds a table's players, chosen game, rules and score.

    It is immutable and is stored whole: each change returns a new `Seating`.
    """

    game: str
    rules: dict[str, Value]
    rounds: int
    owner: str
    """The identity of whoever opened the table."""
    players: tuple[Occupant, ...]
    """The occupants, in order of seat."""
    number: int = 0
    """How many games have been dealt."""
    is_dealt: bool = False
    """Whether game `number` is on the table, either in progress or finished."""
    clock: int = 60
    """The seconds for a turn, where several people play; 0 is no limit."""
    queue: tuple[Occupant, ...] = ()
    """The people who have asked for a seat in the next game."""
    wins_of_absent: dict[str, int] = {}
    """The wins of people who have left, by identity, kept for when they sit down again."""
    other_games: dict[str, tuple[dict[str, Value], int]] = {}
    """The rules and rounds that were chosen for each game before another was picked."""
    is_lesson: bool = False
    """Whether the game on the table is the guided one."""

    @classmethod
    def new(cls, game: str, identity: str, name: str) -> Self:
        """Return the seating of a new table, with only its owner seated."""
        return cls("", {}, 1, identity, ()).with_game(game).with_person(name, identity)

    @property
    def definition(self) -> GameDefinition:
        """Return the definition of the game that is chosen at this table."""
        return game_named(self.game)

    @property
    def house_rules(self) -> HouseRules:
        """Return the game's rules with this table's options applied."""
        return self.definition.rules.changed(self.rules)

    @property
    def people(self) -> list[str]:
        """Return the identities of the seated people, leaving out bots."""
        return [player.identity for player in self.players if player.identity]

    def seat_of(self, identity: str | None) -> int | None:
        """Return the seat of the person with this identity, or None if they are not seated."""
        seats = (seat for seat, player in enumerate(self.players) if player.identity == identity)
        return next(seats, None) if identity else None

    def queued_as(self, identity: str | None) -> str | None:
        """Return the name under which this person is queuing, or None if they are not."""
        return next((each.name for each in self.queue if each.identity == identity), None)

    def has_name(self, identity: str | None, name: str) -> bool:
        """Return whether this person is seated or queuing under this name."""
        everyone = (*self.players, *self.queue) if identity else ()
        return any((each.identity, each.name) == (identity, name) for each in everyone)

    def identity_named(self, name: str) -> str:
        """Return the identity of the seated person with this name, or refuse if there is none."""
        for player in self.players:
            if player.name == name and player.identity:
                return player.identity
        raise RefusalError("no_player")

    def with_game(self, game: str) -> Self:
        """Switch to another game, restoring any rules and rounds chosen for it earlier."""
        definition = game_named(game)
        chosen = self.other_games | ({self.game: (self.rules, self.rounds)} if self.game else {})
        usual = definition.rules.as_dict(), USUAL_ROUNDS if definition.unit == "round" else 1
        rules, rounds = chosen.pop(definition.name, usual)
        return replace(self, game=definition.name, rules=rules, rounds=rounds, other_games=chosen)

    def with_clock(self, seconds: int) -> Self:
        """Set the time allowed for a turn where several people play. 0 means no limit."""
        return replace(self, clock=seconds)

    def with_rounds(self, rounds: int) -> Self:
        """Set the number of rounds, unless the game is not played in rounds."""
        return replace(self, rounds=rounds) if self.definition.unit == "round" else self

    def with_rules(self, changes: Mapping[str, Value], card: CardChange | None = None) -> Self:
        """Apply changes to the house rules, and optionally a change to what a card does."""
        rules = changed_rules(self.definition, self.house_rules, changes, card)
        return replace(self, rules=rules.as_dict())

    def with_person(self, name: str, identity: str) -> Self:
        """Seat a person or, if they are seated, rename them. During a game, a newcomer queues."""
        name, seat = _checked_name(name), self.seat_of(identity)
        if self.is_dealt and seat is not None:
            raise RefusalError("started")
        if seat is None:
            person = Occupant(name, identity, wins=self.wins_of_absent.get(identity, 0))
            return self._with_queued(person) if self.is_dealt else self._with_seated(person)
        before, player, after = self.players[:seat], self.players[seat], self.players[seat + 1 :]
        if _is_taken(name, before + after):
            raise RefusalError("name_taken", name=name)
        return replace(self, players=(*before, replace(player, name=name), *after))

    def with_bot(self, level: str) -> Self:
        """Seat a bot of this level, under a name that nobody at the table has."""
        names = secrets.SystemRandom().sample(_BOT_NAMES, len(_BOT_NAMES))
        if level.startswith(OWN_LEVEL_PREFIX):
            own = level.removeprefix(OWN_LEVEL_PREFIX)
            names = [own, *(f"{own[: LONGEST_NAME - 2]} {n}" for n in range(2, MOST_SEATS + 2))]
        name = next(name for name in names if not _is_taken(name, self.players))
        return self._with_seated(Occupant(name, bot=level))

    def with_bots_among(self, levels: Sequence[str]) -> Self:
        """Replace each bot whose level is not in `levels` by the strongest built-in that is."""
        strongest = [level for level in levels if not level.startswith(OWN_LEVEL_PREFIX)][-1]
        unfit = [each for each in self.players if each.bot and each.bot not in levels]
        seating = replace(self, players=tuple(each for each in self.players if each not in unfit))
        for _ in unfit[: max(0, self._most_seats - len(seating.players))]:
            seating = seating.with_bot(strongest)
        return seating

    def without(self, name: str) -> Self:
        """Remove the named player from the queue or the table.

        If a game is dealt, a bot takes over the seat. A person's wins are kept for their return.
        """
        if self.is_lesson:
            raise RefusalError("started")
        if _find_by_name(name, self.queue):
            return replace(self, queue=tuple(each for each in self.queue if each.name != name))
        if (player := _find_by_name(name, self.players)) is None:
            return self
        stand_in = [Occupant(name, bot=STAND_IN_LEVEL, is_vacated=True)] if self.is_dealt else []
        seat = self.players.index(player)
        players = (*self.players[:seat], *stand_in, *self.players[seat + 1 :])
        wins = {player.identity: player.wins} if player.identity and player.wins else {}
        return replace(self, players=players, wins_of_absent=self.wins_of_absent | wins)

    def dealt(self) -> Self:
        """Return the seating for the next game, or refuse if that game cannot be dealt.

        After the first game everyone moves up one seat, since it matters who has the first seat.
        """
        seating, fewest = self.reopened(), self.definition.seats[0]
        while self.is_dealt and len(seating.players) < fewest:
            seating = seating.with_bot(STAND_IN_LEVEL)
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
        """Return the dealt seating of the guided game, with one bot added."""
        return replace(self.with_bot("easy").dealt(), is_lesson=True)

    def scored(self, places: Sequence[int]) -> Self:
        """Add a win to each player who took first place."""
        players = tuple(
            replace(player, wins=player.wins + (place == 1))
            for player, place in zip(self.players, places, strict=True)
        )
        return replace(self, players=players)

    def reopened(self) -> Self:
        """Return the seating between games, with vacated seats removed and the queue seated.

        A person from the queue takes a bot's seat if there is no other.
        """
        players = [each for each in self.players if not each.is_vacated]
        for person in self.queue:
            if not self._can_seat(len(players) + 1):
                players.remove([each for each in players if each.bot][-1])
            players.append(person)
        return replace(self, players=tuple(players), queue=(), is_dealt=False, is_lesson=False)

    @property
    def _most_seats(self) -> int:
        """Return the most players that both the server and the chosen game allow at a table."""
        return min(MOST_SEATS, self.definition.seats[-1])

    def _can_seat(self, count: int) -> bool:
        """Return whether the game, under its house rules, has room for `count` players."""
        try:
            self.definition.check_table(self.house_rules, max(count, self.definition.seats[0]))
        except InputError:
            return False
        return count <= self._most_seats

    def _with_queued(self, person: Occupant) -> Self:
        """Add a person to the queue, or refuse if there is no room or the name is taken."""
        queue = tuple(each for each in self.queue if each.identity != person.identity)
        if not self._can_seat(len(self.people) + len(queue) + 1):
            raise RefusalError("no_seat")
        if _is_taken(person.name, [each for each in self.players + queue if not each.is_vacated]):
            raise RefusalError("name_taken", name=person.name)
        return replace(self, queue=(*queue, person))

    def _with_seated(self, player: Occupant) -> Self:
        """Give a player the next seat, or refuse if there is none or the name is taken."""
        if len(self.players) >= self._most_seats:
            raise RefusalError("no_seat")
        if _is_taken(player.name, self.players):
            raise RefusalError("name_taken", name=player.name)
        return replace(self, players=(*self.players, player))


def _is_taken(name: str, players: Sequence[Occupant]) -> bool:
    """Return whether one of the players has this name, ignoring case."""
    return any(player.name.casefold() == name.casefold() for player in players)


def _find_by_name(name: str, players: Sequence[Occupant]) -> Occupant | None:
    """Return the player with exactly this name, or None if there is none."""
    return next((player for player in players if player.name == name), None)


def _checked_name(typed: str) -> str:
    """Return a typed name normalised, or refuse it if it is blank, too long or unprintable."""
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    is_visible = any(unicodedata.category(letter)[0] in "LNPS" for letter in name)
    if not is_visible or len(name) > LONGEST_NAME or one_line(name) != name:
        raise RefusalError("name", most=LONGEST_NAME)
    return name
