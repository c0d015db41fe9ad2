"""Who sits at a table and what they play: a value that is stored whole, and replaced to change."""

import secrets
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Self

import msgspec
from msgspec.structs import replace

from karty.catalogue import game_named
from karty.core.definition import GameDefinition
from karty.core.errors import InputError
from karty.core.options import HouseRules, Value
from karty.text.plain import one_line
from karty.web.limits import LONGEST_NAME, MOST_SEATS, RefusalError
from karty.web.tables.protocol import Level
from karty.web.tables.screens import SCREENS

_USUAL_ROUNDS = 5
_BOT_NAMES = ("Basia", "Czesiek", "Dorota", "Franek", "Gucio", "Hela", "Irek", "Jadzia", "Kazik")


class Player(msgspec.Struct, frozen=True):
    name: str
    identity: str | None = None
    """A person's; a bot has none."""
    bot: Level | None = None
    wins: int = 0


class Seating(msgspec.Struct, frozen=True):
    game: str
    rules: dict[str, Value]
    rounds: int
    owner: str
    """The identity of whoever opened the table."""
    players: tuple[Player, ...]
    """By seat."""
    number: int = 0
    """How many games have been dealt."""
    is_dealt: bool = False
    """Whether game `number` is on the table, be it over or not."""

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

    def playing(self, game: str) -> Self:
        definition = game_named(game)
        rounds = _USUAL_ROUNDS if definition.unit == "round" else 1
        return replace(self, game=definition.name, rules=definition.rules.as_dict(), rounds=rounds)

    def with_rounds(self, rounds: int) -> Self:
        return replace(self, rounds=rounds) if self.definition.unit == "round" else self

    def with_rules(self, changes: Mapping[str, Value]) -> Self:
        definition, wanted = self.definition, dict(self.rules)
        for name, given in changes.items():
            option = definition.rules.option(name)
            wanted[option.name] = option.read(given)
        for name, most in SCREENS[definition.area].ceilings.items():
            if int(wanted[name]) > most:
                raise RefusalError("too_high", option=name, most=most)
        if not _agree(definition, wanted):
            raise RefusalError(f"contradiction.{definition.area}")
        return replace(self, rules=wanted)

    def with_person(self, name: str, identity: str) -> Self:
        """Seat a person or, if they are seated, rename them."""
        name, seat = _checked_name(name), self.seat_of(identity)
        if seat is None:
            return self._with(Player(name, identity))
        before, player, after = self.players[:seat], self.players[seat], self.players[seat + 1 :]
        if _is_taken(name, before + after):
            raise RefusalError("name_taken", name=name)
        return replace(self, players=(*before, replace(player, name=name), *after))

    def with_bot(self, level: Level) -> Self:
        free = [name for name in _BOT_NAMES if not _is_taken(name, self.players)]
        return self._with(Player(secrets.choice(free), bot=level))

    def without(self, name: str) -> Self:
        if any(each.name == name and each.identity == self.owner for each in self.players):
            raise RefusalError("owner_stays")
        return replace(self, players=tuple(each for each in self.players if each.name != name))

    def dealt(self) -> Self:
        """For the next game. After the first the seats move up one, as the first seat matters."""
        definition, players = self.definition, self.players
        if len(players) < definition.seats[0]:
            raise RefusalError("too_few_players", count=definition.seats[0])
        try:
            definition.check_table(self.house_rules, len(players))
        except InputError:
            raise RefusalError("too_few_cards") from None
        if self.number:
            players = players[1:] + players[:1]
        return replace(self, players=players, number=self.number + 1, is_dealt=True)

    def scored(self, places: Sequence[int]) -> Self:
        players = tuple(
            replace(player, wins=player.wins + (place == 1))
            for player, place in zip(self.players, places, strict=True)
        )
        return replace(self, players=players)

    def reopened(self) -> Self:
        return replace(self, is_dealt=False)

    def _with(self, player: Player) -> Self:
        if len(self.players) >= min(MOST_SEATS, self.definition.seats[-1]):
            raise RefusalError("no_seat")
        if _is_taken(player.name, self.players):
            raise RefusalError("name_taken", name=player.name)
        return replace(self, players=(*self.players, player))


def _is_taken(name: str, players: Sequence[Player]) -> bool:
    return any(player.name.casefold() == name.casefold() for player in players)


def _agree(definition: GameDefinition, rules: Mapping[str, Value]) -> bool:
    try:
        definition.rules.changed(rules)
    except InputError:
        return False
    return True


def _checked_name(typed: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    is_visible = any(unicodedata.category(letter)[0] in "LNPS" for letter in name)
    if not is_visible or len(name) > LONGEST_NAME or one_line(name) != name:
        raise RefusalError("name", most=LONGEST_NAME)
    return name
