"""Who is placed where: the compiled twin of `State.outcome`."""

from karty.compiled.jit import Array, Record, inlined, inner
from karty.compiled.result_writing import write_game, write_player

NOBODY = -1


@inlined
def place_of(seen: Record, rules: Record, seat: int) -> int:
    """1 is first, and equal hands share a place."""
    place = 1
    for other in range(rules.seats):
        place += _standing(seen, rules, other) < _standing(seen, rules, seat)
    return place


@inlined
def winner(seen: Record, rules: Record) -> int:
    """The seat that is first alone in a game that is over, or `NOBODY`."""
    if seen.out == 1 and not rules.play_on:
        return int(seen.seat)
    best, alone = 0, True
    for seat in range(1, rules.seats):
        ahead_by = _standing(seen, rules, best) - _standing(seen, rules, seat)
        if ahead_by >= 0:
            best, alone = seat, ahead_by > 0
    return best if alone else NOBODY


@inner
def write_result(rows: Array, start: int, game: Record, rules: Record, order: Array) -> None:
    """A finished game's row of `KernelBatch.rows`, from place `start` on."""
    seen = game.seen
    write_game(rows, start, seen.turns, game.decisions, game.is_at_limit)
    first = winner(seen, rules)
    for seat in range(rules.seats):
        write_player(rows, start, order[seat], seat, seat == first, place_of(seen, rules, seat))


@inlined
def _standing(seen: Record, rules: Record, seat: int) -> int:
    key: int = seen.finished[seat] - rules.seats if seen.finished[seat] else seen.sizes[seat]
    return key
