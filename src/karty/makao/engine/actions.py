"""The small steps that the state machine takes. Each is its own text: `7H`, `pass`, `ask:H`."""

from typing import Self

from karty.core.cards import FACES, RANKS, SUITS, Rank
from karty.core.errors import NotationError, quoted
from karty.core.notation import parse_card, parse_rank, parse_suit, tidy
from karty.makao.cards.card import Card
from karty.makao.cards.codes import NAMED_JOKERS, code_of
from karty.makao.cards.effect import Demand
from karty.makao.rules import SEATS


class Action(str):
    """A string, so it can be compared with its text and written as it is."""

    __slots__ = ()

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return parse_action, (str(self),)


class Play(Action):
    """Play a card, or a joker as a card."""

    code: int

    def __new__(cls, text: str, code: int) -> Self:
        action = super().__new__(cls, text)
        action.code = code
        return action


class Ask(Action):
    """Make the demand of the card just played."""

    demand: Demand

    def __new__(cls, demand: Demand) -> Self:
        action = super().__new__(cls, f"ask:{demand or 'none'}")
        action.demand = demand
        return action


class Call(Action):
    """Something said about a seat, at any time; never among the legal actions."""

    seat: int
    word = ""

    def __new__(cls, seat: int) -> Self:
        action = super().__new__(cls, f"{cls.word}:{seat}")
        action.seat = seat
        return action


class SayMakao(Call):
    word = "makao"


class Catch(Call):
    word = "catch"


PASS = Action("pass")
END = Action("end")
_NAMES = [f"{rank}{suit}" for rank, suit in FACES]
PLAYS = tuple(
    Play(text, code) for code, text in enumerate([*_NAMES, "*", *(f"*{name}" for name in _NAMES)])
)
"""By the card's code. Playing an unnamed joker can be asked for, and is refused with the reason."""
DEMANDS: tuple[Demand, ...] = (None, *RANKS, *SUITS)
ASKS = {demand: Ask(demand) for demand in DEMANDS}
SAYS = tuple(SayMakao(seat) for seat in range(SEATS[-1]))
CATCHES = tuple(Catch(seat) for seat in range(SEATS[-1]))

TURN_ACTIONS: tuple[Action, ...] = (
    *PLAYS[: len(FACES)],
    *PLAYS[NAMED_JOKERS:],
    *ASKS.values(),
    END,
    PASS,
)
"""Every action that can be legal, in the order in which both engines list them."""

_BY_TEXT: dict[str, Action] = {
    action: action for action in (*PLAYS, *ASKS.values(), END, PASS, *SAYS, *CATCHES)
}


def parse_action(text: str | Card) -> Action:
    """The action for its text, with cards, ranks and suits spelt in any way that people do."""
    if isinstance(text, str):
        return _BY_TEXT.get(text) or _parse_typed(text)
    if isinstance(text, Card):
        return PLAYS[text.code]
    raise _not_an_action(text)


def parse_demand(text: str) -> Demand:
    """A rank, a suit or nothing. A lone `D` is diamonds here, as it is in `ask:D`."""
    if tidy(text) in ("none", "nothing", "nic"):
        return None
    try:
        return parse_suit(text)
    except NotationError:
        return parse_rank(text)


def _parse_typed(text: str) -> Action:
    word, colon, argument = (part.strip() for part in tidy(text).partition(":"))
    try:
        if word == "ask":
            return ASKS[parse_demand(argument)]
        return _BY_TEXT.get(word + colon + argument) or PLAYS[code_of(parse_card(text))]
    except NotationError:
        raise _not_an_action(text) from None


def _not_an_action(text: object) -> NotationError:
    return NotationError(
        f"{quoted(text)} is not an action: write a card, pass, end, ask:{Rank.SEVEN}, ask:none, "
        "ask:H or catch:SEAT.",
        str(text) if isinstance(text, str) else "",
    )
