"""This module checks a position that a user gives, to go on with a game or to search from it."""

from typing import TypeVar

from karty.core.errors import InputError, public_name, quoted
from karty.core.match import Match, SeatView
from karty.core.options import HouseRules, differences

MatchT = TypeVar("MatchT", bound=Match)


def checked_position(state: object, kind: type[MatchT], rules: HouseRules, seats: int) -> MatchT:
    """Return `state`, or raise `InputError` unless it is a `kind` with these rules and seats."""
    if not isinstance(state, kind):
        raise InputError(f"A position must be a {public_name(kind)}, not {_named(state, kind)}.")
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
            f"Give a {public_name(kind)}, such as state.view(state.seat), not {_named(view, kind)}."
        )
    if not view.is_on_turn:
        raise InputError("This needs the view of the seat on turn, in a game that is not over.")


def _named(given: object, wanted: type) -> str:
    """Name a wrong argument. The other game's class of the same name is named in full."""
    is_namesake = type(given).__name__ == wanted.__name__
    return f"a {public_name(type(given))}" if is_namesake else quoted(given)
