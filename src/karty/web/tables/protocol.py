"""This module defines every message that a page may send.

No message can name code, a file or an amount of search.
"""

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
    """A `NewTable` asks the server to create a table.

    With `bots`, or as the guided game, the game starts at once; otherwise it waits for friends.
    """

    game: Word
    name: str
    bots: Annotated[list[Word], msgspec.Meta(max_length=MOST_SEATS - 1)] = []
    rules: dict[Word, Value] = {}
    rounds: Rounds | None = None
    guided: bool = False


class KnownTables(msgspec.Struct, forbid_unknown_fields=True):
    """`KnownTables` asks for summaries of the tables whose links the page remembers."""

    tables: Annotated[list[Word], msgspec.Meta(max_length=MOST_SUMMARIES)]


class CardChange(msgspec.Struct, forbid_unknown_fields=True, frozen=True):
    """A `CardChange` gives one function to a rank or a card; a `value` of 0 removes it."""

    cards: Word
    function: Word
    value: Annotated[int, msgspec.Meta(ge=0, le=100)]


class RulesQuestion(msgspec.Struct, forbid_unknown_fields=True):
    """A `RulesQuestion` asks for the `rules` after any changes, as values and in words."""

    game: Word
    rules: dict[Word, Value] = {}
    changes: dict[Word, Value] = {}
    card: CardChange | None = None


class _Command(
    msgspec.Struct, tag_field="type", tag=str.lower, forbid_unknown_fields=True, kw_only=True
):
    """A command is a message that a page sends to its table over the WebSocket."""

    id: Annotated[int, msgspec.Meta(ge=0, le=2**53)] | None = None
    """An optional number that the server repeats in its answer to the command."""


class Sit(_Command):
    """`Sit` takes a seat, or renames a seated sender. If no seat can be had now, it queues."""

    name: str


class Remove(_Command):
    """`Remove` frees the sender's own seat or, if the sender is the host, anyone's.

    If a game is in progress, a bot plays that seat to the end.
    """

    name: str


class AddBot(_Command, tag="add_bot"):
    """`AddBot` seats a bot of this level."""

    level: Word


class Configure(_Command):
    """`Configure` changes the game, the number of rounds or some of the rules."""

    game: Word | None = None
    rounds: Rounds | None = None
    rules: dict[Word, Value] = {}
    card: CardChange | None = None


class SetClock(_Command, tag="set_clock"):
    """`SetClock` sets the time limit for a turn; 0 turns the clock off."""

    seconds: Seconds


class HandOver(_Command, tag="hand_over"):
    """`HandOver` has a bot stand in for the named person until they act again."""

    name: str


class End(_Command):
    """`End` abandons game `number` unscored, and goes back to choosing players and rules."""

    number: int


class Here(_Command):
    """`Here` reports that the person has touched the page, and so is not idle."""


class Start(_Command):
    """`Start` deals a game to the players who are seated."""


class Rematch(_Command):
    """`Rematch` says that the sender wants another game at this table."""


class Hurry(_Command):
    """`Hurry` has the bots finish game `number` without pauses, once only bots are left in it."""

    number: int


class Reopen(_Command):
    """`Reopen` goes back to choosing players and rules after a game is over."""


class MakeMove(_Command, tag="move"):
    """`MakeMove` plays a whole move. Its `question` repeats the decision's id from the state."""

    question: Word
    actions: Actions


class Choose(_Command):
    """`Choose` asks how a move that begins with these actions can go on. It changes nothing."""

    question: Word
    actions: Actions


class MakeCall(_Command, tag="call"):
    """`MakeCall` says something allowed out of turn, such as "Makao!", in game `number`."""

    number: int
    action: Word


class AskForHint(_Command, tag="hint"):
    """`AskForHint` asks for advice on the decision whose id is `question`."""

    question: Word


class Ping(_Command):
    """`Ping` checks that the connection is alive. It does not count as the person's activity."""


HostCommand = AddBot | Configure | SetClock | Start | HandOver | End | Reopen
MoveCommand = MakeMove | Choose | MakeCall | AskForHint
Command = HostCommand | MoveCommand | Sit | Remove | Rematch | Hurry | Here | Ping


def decode(data: str | bytes, kind: type[T] | Any) -> T:
    """Parse JSON as a value of type `kind`, or raise `RefusalError` if it is malformed."""
    try:
        decoded: T = msgspec.json.decode(data, type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise RefusalError("malformed", reason=str(error)[:120]) from None
    return decoded


def encode(message: object) -> str:
    """Return a message as JSON text."""
    # Actions are subclasses of str, which msgspec does not take for strings by itself.
    return msgspec.json.encode(message, enc_hook=_plain_text).decode()


def _plain_text(value: object) -> str:
    """Convert an instance of a subclass of `str` to a plain `str`, and reject anything else."""
    if not isinstance(value, str):
        raise NotImplementedError(f"{type(value).__name__} must be put into plain data first")
    return str(value)
