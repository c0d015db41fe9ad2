"""This module defines who can have a seat at a table, and the names that they go by."""

import secrets
import unicodedata
from collections.abc import Iterable, Sequence

import msgspec
from msgspec.structs import replace

from karty.text.plain import one_line
from karty.web.limits import LONGEST_NAME, MOST_SEATS, RefusalError
from karty.web.own_bots import OWN_LEVEL_PREFIX

STAND_IN_LEVEL = "medium"
"""The level of the bot that plays in place of an absent person or a failed bot."""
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
    left_early: bool = False
    """Whether the seat's player left before finishing the game, so that a bot finishes it."""
    reserve: "Occupant | None" = None
    """The bot that takes turns with this one, because one of the two cannot play every game."""
    is_substitute: bool = False
    """Whether this bot was seated only for the games that its `reserve` cannot play."""

    @property
    def replaces(self) -> "Occupant | None":
        """Return the bot whose seat this one has for the time being, if it is a substitute."""
        return self.reserve if self.is_substitute else None

    def swapped_for(self, other: "Occupant") -> "Occupant":
        """Return the bot `other`, with this bot as its reserve."""
        return replace(other, reserve=replace(self, reserve=None))


def new_bot(level: str, others: Iterable[Occupant]) -> Occupant:
    """Return a bot of this level, under a name that none of the `others` has."""
    taken = _names_taken(others)
    names = secrets.SystemRandom().sample(_BOT_NAMES, len(_BOT_NAMES))
    if level.startswith(OWN_LEVEL_PREFIX):
        names = [level.removeprefix(OWN_LEVEL_PREFIX)]
    numbered = [f"{names[0][: LONGEST_NAME - 3]} {n}" for n in range(2, 3 * MOST_SEATS + 2)]
    return Occupant(
        next(name for name in names + numbered if name.casefold() not in taken), bot=level
    )


def bot_to_give_way(players: Sequence[Occupant]) -> Occupant | None:
    """Return the bot whose seat a person would take: the last, but a `--bot` only if need be."""
    bots = [each for each in reversed(players) if each.bot]
    return min(bots, key=_is_own_bots_seat, default=None)


def _is_own_bots_seat(bot: Occupant) -> bool:
    """Return whether this is a `--bot` strategy, or has the seat of one for the time being."""
    return ((bot.replaces or bot).bot or "").startswith(OWN_LEVEL_PREFIX)


def check_name_is_free(name: str, others: Iterable[Occupant]) -> None:
    """Refuse a name that one of the `others` has."""
    if name.casefold() in _names_taken(others):
        raise RefusalError("name_taken", name=name)


def _names_taken(occupants: Iterable[Occupant]) -> set[str]:
    """Return the names of these occupants and their reserves, without letter case."""
    pairs = ((each, each.reserve or each) for each in occupants)
    return {each.name.casefold() for pair in pairs for each in pair}


def checked_name(typed: str) -> str:
    """Return a typed name normalised, or refuse it if it is blank, too long or unprintable."""
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    is_visible = any(unicodedata.category(letter)[0] in "LNPS" for letter in name)
    if not is_visible or len(name) > LONGEST_NAME or one_line(name) != name:
        raise RefusalError("name", most=LONGEST_NAME)
    return name
