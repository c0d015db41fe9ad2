"""This module describes who sits at a table and what they play."""

from collections.abc import Callable, Container, Mapping, Sequence
from typing import Self

import msgspec
from msgspec.structs import replace

from karty.catalogue import game_named
from karty.catalogue.definition import GameDefinition
from karty.core.errors import InputError
from karty.core.options import HouseRules, Value
from karty.web.limits import MOST_SEATS, RefusalError
from karty.web.own_bots import OWN_LEVEL_PREFIX
from karty.web.tables.house_rules import changed_rules
from karty.web.tables.occupants import (
    STAND_IN_LEVEL,
    Occupant,
    bot_to_give_way,
    check_name_is_free,
    checked_name,
    new_bot,
)
from karty.web.tables.protocol import CardChange

USUAL_ROUNDS = 5


def most_seats_at(game: GameDefinition) -> int:
    """Return the most players that both the server and this game allow at a table."""
    return min(MOST_SEATS, game.seats[-1])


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
    """The people who wait for a seat: for the next game, or until a person gives one up."""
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

    @property
    def members(self) -> list[str]:
        """Return the identities of the seated people, and then of those in the queue."""
        return [each.identity for each in self.players + self.queue if each.identity]

    def seat_of(self, identity: str | None) -> int | None:
        """Return the seat of the person with this identity, or None if they are not seated."""
        seats = (seat for seat, player in enumerate(self.players) if player.identity == identity)
        return next(seats, None) if identity else None

    def queued_as(self, identity: str | None) -> str | None:
        """Return the name under which this person is queuing, or None if they are not."""
        return next((each.name for each in self.queue if each.identity == identity), None)

    def name_of(self, identity: str | None) -> str | None:
        """Return the name under which this person is seated or queuing, or None if neither."""
        seat = self.seat_of(identity)
        return self.queued_as(identity) if seat is None else self.players[seat].name

    def seat_named(self, name: str) -> int | None:
        """Return the seat of the player with this name, or None if they have none or have left."""
        seats = (
            at for at, each in enumerate(self.players) if each.name == name and not each.is_vacated
        )
        return next(seats, None)

    def identity_named(self, name: str) -> str:
        """Return the identity of the seated person with this name, or refuse if there is none."""
        seat = self.seat_named(name)
        if seat is not None and (identity := self.players[seat].identity):
            return identity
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

    def with_person(self, name: str, identity: str, inactive: Container[str | None] = ()) -> Self:
        """Seat a person or, if they are seated, rename them.

        A newcomer queues during a game, or if people have all the seats. In a full queue, those who
        are `inactive` lose their places.
        """
        name, seat = checked_name(name), self.seat_of(identity)
        if self.is_dealt and seat is not None:
            raise RefusalError("started")
        others = [each for each in self.players + self.queue if each.identity != identity]
        check_name_is_free(name, [each for each in others if not each.is_vacated])
        if seat is not None:
            return self._with_player(seat, replace(self.players[seat], name=name))
        queue = [each for each in self.queue if each.identity != identity]
        if len(queue) >= MOST_SEATS:
            queue = [each for each in queue if each.identity not in inactive]
        if len(queue) >= MOST_SEATS:
            raise RefusalError("no_seat")
        person = Occupant(name, identity, wins=self.wins_of_absent.get(identity, 0))
        return replace(self, queue=(*queue, person))._with_queue_seated()

    def with_bot(self, level: str) -> Self:
        """Seat a bot of this level, or refuse if there is no free seat."""
        if len(self.players) >= most_seats_at(self.definition):
            raise RefusalError("no_seat")
        return replace(self, players=(*self.players, new_bot(level, self.players + self.queue)))

    def with_bots_among(self, levels: Sequence[str]) -> Self:
        """Have the strongest built-in bot replace each bot whose level is not in `levels`.

        The replaced bot keeps its wins, and gets its seat back in a game that it can play.
        """
        strongest = [level for level in levels if not level.startswith(OWN_LEVEL_PREFIX)][-1]
        seating = self
        for seat, player in enumerate(self.players):
            can_play = player.bot is None or player.bot in levels
            if can_play and not (player.replaces and player.replaces.bot in levels):
                continue
            other = player.reserve or replace(
                new_bot(strongest, seating.players + seating.queue), is_substitute=True
            )
            seating = seating._with_player(seat, player.swapped_for(other))
        return seating._with_queue_seated()

    def without(self, name: str, *, has_finished: bool = False, has_won: bool = False) -> Self:
        """Remove the named player from the queue or the table.

        If a game is dealt, a bot takes over the seat. A person's wins are kept for their return.
        `has_won` says that they have finished first in a game that is yet to be scored.
        """
        if any(each.name == name for each in self.queue):
            return replace(self, queue=tuple(each for each in self.queue if each.name != name))
        if self.is_lesson:
            raise RefusalError("started")
        if (seat := self.seat_named(name)) is None:
            return self
        player = self.players[seat]
        wins = player.wins + has_won
        kept = {player.identity: wins} if player.identity and wins else {}
        seating = replace(self, wins_of_absent=self.wins_of_absent | kept)
        if self.is_dealt:
            stand_in = Occupant(
                name, bot=STAND_IN_LEVEL, wins=wins, is_vacated=True, left_early=not has_finished
            )
            return seating._with_player(seat, stand_in)
        players = tuple(each for each in self.players if each != player)
        return replace(seating, players=players)._with_queue_seated()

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
        if len(players) > most_seats_at(self.definition):
            raise RefusalError("too_many_players", count=most_seats_at(self.definition))
        if not self._can_seat(len(players)):
            raise RefusalError("too_few_cards")
        if self.number:
            players = players[1:] + players[:1]
        return replace(seating, players=players, number=self.number + 1, is_dealt=True)

    def as_lesson(self) -> Self:
        """Return the dealt seating of the guided game, with one bot added."""
        return replace(self.with_bot("easy").dealt(), is_lesson=True)

    def scored(self, places: Sequence[int]) -> Self:
        """Add a win to each player who took first place. A vacated seat wins nothing."""
        players = tuple(
            replace(player, wins=player.wins + (place == 1 and not player.is_vacated))
            for player, place in zip(self.players, places, strict=True)
        )
        return replace(self, players=players)

    def reopened(self) -> Self:
        """Return the seating between games, with vacated seats removed and the queue seated."""
        players = tuple(each for each in self.players if not each.is_vacated)
        seating = replace(self, players=players, is_dealt=False, is_lesson=False)
        return seating._with_queue_seated(self._can_seat)

    @property
    def left_waiting(self) -> list[str]:
        """Return the names of those in the queue for whom the next game will have no seat."""
        return [each.name for each in self.reopened().queue]

    def _can_seat(self, count: int) -> bool:
        """Return whether the game, under its house rules, has room for `count` players."""
        try:
            self.definition.check_table(self.house_rules, max(count, self.definition.seats[0]))
        except InputError:
            return False
        return count <= most_seats_at(self.definition)

    def _with_queue_seated(self, has_room_for: Callable[[int], bool] = lambda _: True) -> Self:
        """Seat the people in the queue, as far as there are seats, unless a game is dealt.

        A person takes a bot's seat if no seat is free, or if there is no room for more.
        """
        players, queue = list(self.players), list(self.queue)
        while queue and not self.is_dealt:
            is_full = len(players) >= most_seats_at(self.definition)
            bot = bot_to_give_way(players)
            if bot and (is_full or not has_room_for(len(players) + 1)):
                players.remove(bot)
            elif is_full:
                break
            players.append(queue.pop(0))
        return replace(self, players=tuple(players), queue=tuple(queue))

    def _with_player(self, seat: int, player: Occupant) -> Self:
        """Put this player in a seat, in place of its occupant."""
        return replace(self, players=(*self.players[:seat], player, *self.players[seat + 1 :]))
