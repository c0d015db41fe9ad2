"""This module ranks the seats of a finished game, as `State.outcome` does in Python."""

from karty.compiled.jit import Array, Record, inlined, inner
from karty.compiled.result_writing import write_game, write_player

NOBODY = -1


@inlined
def place_of(seen: Record, rules: Record, seat: int) -> int:
    """Return the seat's final place, where 1 is first. Seats with equally many cards share one."""
    place = 1
    for other in range(rules.seats):
        place += _ranking_key(seen, rules, other) < _ranking_key(seen, rules, seat)
    return place


@inlined
def winner(seen: Record, rules: Record) -> int:
    """Return the seat that alone came first in a finished game, or `NOBODY` if there is a tie."""
    if seen.out == 1 and not rules.play_on:
        return int(seen.seat)
    best, alone = 0, True
    for seat in range(1, rules.seats):
        ahead_by = _ranking_key(seen, rules, best) - _ranking_key(seen, rules, seat)
        if ahead_by >= 0:
            best, alone = seat, ahead_by > 0
    return best if alone else NOBODY


@inner
def write_result(rows: Array, start: int, game: Record, rules: Record, order: Array) -> None:
    """Write a finished game's result row into `rows`, beginning at index `start`.

    `order` holds the player in each seat.
    """
    seen = game.seen
    write_game(rows, start, seen.turns, game.decisions, game.is_at_limit)
    first = winner(seen, rules)
    for seat in range(rules.seats):
        write_player(rows, start, order[seat], seat, seat == first, place_of(seen, rules, seat))


@inlined
def _ranking_key(seen: Record, rules: Record, seat: int) -> int:
    """Return a number by which seats are ranked, lowest first.

    Seats that have gone out come first, in that order. The others follow by the size of their
    hands.
    """
    key: int = seen.finished[seat] - rules.seats if seen.finished[seat] else seen.sizes[seat]
    return key
