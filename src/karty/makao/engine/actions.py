"""An action is one step of a game. Each is a string, such as `7H`, `pass` or `ask:H`."""

from typing import Self

from karty.core.cards import FACES, RANKS, SUITS, Rank
from karty.core.errors import NotationError, quoted
from karty.core.notation import parse_card, parse_rank, parse_suit, tidy
from karty.makao.cards.card import Card
from karty.makao.cards.codes import NAMED_JOKERS, code_of
from karty.makao.cards.effect import Demand
from karty.makao.rules import SEATS


class Action(str):
    """An `Action` is a string, so it can be compared with its text and written out as it is."""

    __slots__ = ()

    def __reduce__(self) -> tuple[object, tuple[str]]:
        """Pickle an action as its text, so that loading it gives the one shared object again."""
        return parse_action, (str(self),)


class Play(Action):
    """A `Play` is the action of playing one card, which may be a named joker."""

    code: int
    """The code of the card that is played."""

    def __new__(cls, text: str, code: int) -> Self:
        """Make the action with this text, such as "7H", that plays the card with this code."""
        action = super().__new__(cls, text)
        action.code = code
        return action


class Ask(Action):
    """An `Ask` is the action of demanding a rank, a suit or nothing, with the card just played."""

    demand: Demand

    def __new__(cls, demand: Demand) -> Self:
        """Make the action of this demand, with a text such as "ask:H", "ask:7" or "ask:none"."""
        action = super().__new__(cls, f"ask:{demand or 'none'}")
        action.demand = demand
        return action


class Call(Action):
    """A `Call` is said about a seat, even out of turn. `legal_actions` never lists one."""

    seat: int
    word = ""
    """The word before the colon in the action's text."""

    def __new__(cls, seat: int) -> Self:
        """Make the call about this seat, with a text such as "makao:0" or "catch:1"."""
        action = super().__new__(cls, f"{cls.word}:{seat}")
        action.seat = seat
        return action


class SayMakao(Call):
    """With `SayMakao`, a seat announces that it has one card left."""

    word = "makao"


class Catch(Call):
    """With `Catch`, a player points out that this seat has failed to say "makao"."""

    word = "catch"


PASS = Action("pass")
"""The action of playing no card at the start of a turn, and so drawing or waiting."""
END = Action("end")
"""The action of adding no more cards to a turn, or of keeping the card just drawn."""
_NAMES = [f"{rank}{suit}" for rank, suit in FACES]
PLAYS = tuple(
    Play(text, code) for code, text in enumerate([*_NAMES, "*", *(f"*{name}" for name in _NAMES)])
)
"""The action of playing each card, by the card's code.

The unnamed joker has one too, so that an attempt to play it can be refused with the reason.
"""
DEMANDS: tuple[Demand, ...] = (None, *RANKS, *SUITS)
ASKS = {demand: Ask(demand) for demand in DEMANDS}
"""The action of making each demand."""
MAKAO_CALLS = tuple(SayMakao(seat) for seat in range(SEATS[-1]))
"""The action of saying "makao", for each seat."""
CATCHES = tuple(Catch(seat) for seat in range(SEATS[-1]))
"""The action of catching each seat."""

TURN_ACTIONS: tuple[Action, ...] = (
    *PLAYS[: len(FACES)],
    *PLAYS[NAMED_JOKERS:],
    *ASKS.values(),
    END,
    PASS,
)
"""Every action that can be legal, in the order in which both engines list them."""

_BY_TEXT: dict[str, Action] = {
    action: action for action in (*PLAYS, *ASKS.values(), END, PASS, *MAKAO_CALLS, *CATCHES)
}


def parse_action(text: str | Card) -> Action:
    """Return the action that a text or a card stands for.

    A card may be spelt in any way that `parse_card` accepts, such as "QS" or "dama pik".
    """
    if isinstance(text, str):
        return _BY_TEXT.get(text) or _parse_typed(text)
    if isinstance(text, Card):
        return PLAYS[text.code]
    raise _not_an_action(text)


def parse_demand(text: str) -> Demand:
    """Return the rank or suit that a text names, or None for a word such as "nothing".

    A lone `D` is diamonds here, as it is in `ask:D`, and not the Polish queen.
    """
    if tidy(text) in ("none", "nothing", "nic"):
        return None
    try:
        return parse_suit(text)
    except NotationError:
        return parse_rank(text)


def _parse_typed(text: str) -> Action:
    """Return the action for a text that is not in the standard spelling, such as "dama pik"."""
    word, colon, argument = (part.strip() for part in tidy(text).partition(":"))
    try:
        if word == "ask":
            return ASKS[parse_demand(argument)]
        return _BY_TEXT.get(word + colon + argument) or PLAYS[code_of(parse_card(text))]
    except NotationError:
        raise _not_an_action(text) from None


def _not_an_action(text: object) -> NotationError:
    """Return the error for a text that names no action."""
    return NotationError(
        f"{quoted(text)} is not an action: write a card, pass, end, ask:{Rank.SEVEN}, ask:none, "
        "ask:H or catch:SEAT.",
        str(text) if isinstance(text, str) else "",
    )
