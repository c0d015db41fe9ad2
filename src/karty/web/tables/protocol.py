"""All that a page may send. Nothing here names code, a file or an amount of search."""

from typing import Annotated, Any, Literal, TypeVar

import msgspec

from karty.core.options import Value
from karty.web.limits import MOST_ROUNDS, MOST_SEATS, RefusalError

T = TypeVar("T")

Json = dict[str, Any]
Level = Literal["easy", "medium", "hard"]
Word = Annotated[str, msgspec.Meta(max_length=32)]
Actions = Annotated[list[Word], msgspec.Meta(min_length=1, max_length=128)]
Rounds = Annotated[int, msgspec.Meta(ge=1, le=MOST_ROUNDS)]


class NewTable(msgspec.Struct, forbid_unknown_fields=True):
    """With `bots` the game starts at once; without, the table waits for friends."""

    game: Word
    name: str
    bots: Annotated[list[Level], msgspec.Meta(max_length=MOST_SEATS - 1)] = []


class _Command(msgspec.Struct, tag_field="type", tag=str.lower, forbid_unknown_fields=True):
    pass


class Sit(_Command):
    """Take a seat, or change the name on one's own."""

    name: str


class Remove(_Command):
    """Free a seat: one's own or, for the host, anyone's."""

    name: str


class AddBot(_Command, tag="add_bot"):
    level: Level


class Configure(_Command):
    """Change the game, the number of rounds or some of the rules."""

    game: Word | None = None
    rounds: Rounds | None = None
    rules: dict[Word, Value] = {}


class Start(_Command):
    pass


class Rematch(_Command):
    pass


class Reopen(_Command):
    """After a game, go back to choosing players and rules."""


class Move(_Command):
    """A whole move, which answers the `question` that the state carried."""

    question: Word
    actions: Actions


class Choose(_Command):
    """Ask how a move that begins with these actions can go on. It changes nothing."""

    question: Word
    actions: Actions


class Call(_Command):
    """Something that may be said out of turn, in the game with this `number`."""

    number: int
    action: Word


class Hint(_Command):
    question: Word


class Ping(_Command):
    pass


LobbyCommand = Sit | Remove | AddBot | Configure
Command = LobbyCommand | Start | Rematch | Reopen | Move | Choose | Call | Hint | Ping


def decode(data: str | bytes, kind: type[T] | Any) -> T:
    try:
        decoded: T = msgspec.json.decode(data, type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise RefusalError("malformed", reason=str(error)[:120]) from None
    return decoded


def encode(message: object) -> str:
    # Actions are subclasses of str, which msgspec does not take for strings by itself.
    return msgspec.json.encode(message, enc_hook=_plain_text).decode()


def _plain_text(value: object) -> str:
    if not isinstance(value, str):
        raise NotImplementedError(f"{type(value).__name__} must be put into plain data first")
    return str(value)
