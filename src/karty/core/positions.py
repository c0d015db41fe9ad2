"""This module checks a position that a user gives, to go on with a game or to search from it."""

from typing import TypeVar

from karty.core.errors import InputError, quoted
from karty.core.match import Match, SeatView
from karty.core.options import HouseRules, differences

MatchT = TypeVar("MatchT", bound=Match)


def checked_position(state: object, kind: type[MatchT], rules: HouseRules, seats: int) -> MatchT:
    """Return `state`, or raise `InputError` unless it is a `kind` with these rules and seats."""
    if not isinstance(state, kind):
        raise InputError(f"A position must be a {_public_name(kind)}, not {quoted(state)}.")
    if len(state.hands) != seats:
        raise InputError(f"The state has {len(state.hands)} seats, and the table has {seats}.")
    if state.rules != rules:
        changed = ", ".join(differences(state.rules, rules)) or "other card classes"
        raise InputError(
            f"The state has other rules than the table ({changed}). Give both the same rules."
        )
    return state


def check_on_turn(view: object, kind: type[SeatView]) -> None:
    """Raise `InputError` unless `view` is a `kind`, of the seat on turn in an unfinished game."""
    if not isinstance(view, kind):
        raise InputError(
            f"Give a {_public_name(kind)}, such as state.view(state.seat), not {quoted(view)}."
        )
    if not view.is_on_turn:
        raise InputError("This needs the view of the seat on turn, in a game that is not over.")


def _public_name(kind: type) -> str:
    """Return the name by which users import a game's class, such as "karty.makao.State"."""
    return ".".join([*kind.__module__.split(".")[:2], kind.__name__])
