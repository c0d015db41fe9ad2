"""Kernels write a game's result with these functions, in the layout of `result_rows`."""

from karty.compiled.jit import Array, inlined
from karty.compiled.result_rows import AT_LIMIT, DECISIONS, FIRST_PLAYER, PLAYER_WIDTH, TURNS


@inlined
def row_start(game: int, players: int) -> int:
    """Return the index at which this game's result begins, if all results lie end to end."""
    return game * (FIRST_PLAYER + PLAYER_WIDTH * players)


@inlined
def write_game(rows: Array, start: int, turns: int, decisions: int, at_limit: int) -> None:
    """Write a game's turns, decisions and `at_limit` flag into its result, at `rows[start]`."""
    rows[start + TURNS], rows[start + DECISIONS] = turns, decisions
    rows[start + AT_LIMIT] = at_limit


@inlined
def write_player(rows: Array, start: int, player: int, seat: int, score: int, place: int) -> None:
    """Write a player's seat, score and place into the game's result that begins at `start`."""
    own = start + FIRST_PLAYER + PLAYER_WIDTH * player
    rows[own], rows[own + 1], rows[own + 2] = seat, score, place
