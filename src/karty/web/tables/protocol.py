"""All that a page may send. Nothing here names code, a file or an amount of search."""

from typing import Annotated, Any, Literal, TypeVar

import msgspec

from karty.core.options import Value
from karty.web.limits import MOST_ROUNDS, MOST_SEATS, MOST_SUMMARIES, RefusalError

T = TypeVar("T")

Json = dict[str, Any]
Word = Annotated[str, msgspec.Meta(max_length=32)]
Actions = Annotated[list[Word], msgspec.Meta(min_length=1, max_length=128)]
Seconds = Literal[0, 15, 30, 60, 120, 300]
Rounds = Annotated[int, msgspec.Meta(ge=1, le=MOST_ROUNDS)]


class NewTable(msgspec.Struct, forbid_unknown_fields=True):
    """With `bots`, or as the guided game, it starts at once; otherwise it waits for friends."""

    game: Word
    name: str
    bots: Annotated[list[Word], msgspec.Meta(max_length=MOST_SEATS - 1)] = []
    rules: dict[Word, Value] = {}
    rounds: Rounds | None = None
    guided: bool = False


class KnownTables(msgspec.Struct, forbid_unknown_fields=True):
    """Asks how the tables with these links stand."""

    tables: Annotated[list[Word], msgspec.Meta(max_length=MOST_SUMMARIES)]


class CardChange(msgspec.Struct, forbid_unknown_fields=True, frozen=True):
    """Give one function to a rank or a card, or with a `value` of 0 take it away."""

    cards: Word
    function: Word
    value: Annotated[int, msgspec.Meta(ge=0, le=100)]


class RulesQuestion(msgspec.Struct, forbid_unknown_fields=True):
    """Asks what the `rules` are, and say, after any changes."""

    game: Word
    rules: dict[Word, Value] = {}
    changes: dict[Word, Value] = {}
    card: CardChange | None = None


class _Command(
    msgspec.Struct, tag_field="type", tag=str.lower, forbid_unknown_fields=True, kw_only=True
):
    id: Annotated[int, msgspec.Meta(ge=0, le=2**53)] | None = None
    """If it is given, the answer carries it."""


class Sit(_Command):
    """Take a seat, or change the name on one's own. During a game, queue for the next."""

    name: str


class Remove(_Command):
    """Free a seat: one's own or, for the host, anyone's. In a game, a bot plays it to the end."""

    name: str


class AddBot(_Command, tag="add_bot"):
    level: Word


class Configure(_Command):
    """Change the game, the number of rounds or some of the rules."""

    game: Word | None = None
    rounds: Rounds | None = None
    rules: dict[Word, Value] = {}
    card: CardChange | None = None


class SetClock(_Command, tag="set_clock"):
    """0 turns the turn clock off."""

    seconds: Seconds


class HandOver(_Command, tag="hand_over"):
    """Have a bot stand in for a person until they act again."""

    name: str


class End(_Command):
    """Give up the game with this `number` unscored, and go back to choosing players and rules."""

    number: int


class Here(_Command):
    """The person has touched the page."""


class Start(_Command):
    pass


class Rematch(_Command):
    pass


class Reopen(_Command):
    """After a game, go back to choosing players and rules."""


class MakeMove(_Command, tag="move"):
    """A whole move, which answers the `question` that the state carried."""

    question: Word
    actions: Actions


class Choose(_Command):
    """Ask how a move that begins with these actions can go on. It changes nothing."""

    question: Word
    actions: Actions


class MakeCall(_Command, tag="call"):
    """Something that may be said out of turn, in the game with this `number`."""

    number: int
    action: Word


class Hint(_Command):
    question: Word


class Ping(_Command):
    pass


HostCommand = AddBot | Configure | SetClock | Start | HandOver | End | Reopen
Command = HostCommand | Sit | Remove | Rematch | MakeMove | Choose | MakeCall | Hint | Here | Ping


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
