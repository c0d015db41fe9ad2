"""This module adds the results of finished rounds to a batch's totals, and to its result rows."""

import numpy as np

from karty.compiled.jit import Array, Record, entry_point, inlined, inner
from karty.compiled.memory import int32_array_at
from karty.compiled.result_writing import row_start, write_game, write_player


@entry_point
def count_rounds(batch: Record, counts: Record, seats: int, lanes: int) -> None:
    """Add to `counts` the results of the finished rounds in the batch's first `lanes` lanes."""
    for seat in range(seats):
        for lane in range(lanes):
            won = np.uint8(batch.totals[seat, lane] == batch.best[lane])
            counts.results[seat, batch.order[seat, lane], won] += 1
    for lane in range(lanes):
        counts.decisions += batch.dealt[lane] + batch.stands[lane]
        if batch.leaders[lane] > 1:
            _count_shared_win(batch, counts, seats, lane)
    if counts.rows:
        _write_rows(batch, counts, seats, lanes)


@inner
def _count_shared_win(batch: Record, counts: Record, seats: int, lane: int) -> None:
    """Count a shared win for each pair of players that have the best total in this lane."""
    best = batch.best[lane]
    for seat in range(1, seats):
        if batch.totals[seat, lane] == best:
            for earlier in range(seat):
                players = batch.order[seat, lane], batch.order[earlier, lane]
                counts.shared_wins[players] += batch.totals[earlier, lane] == best


@inner
def _write_rows(batch: Record, counts: Record, seats: int, lanes: int) -> None:
    """Append a result row at `counts.rows` for each of the batch's first `lanes` rounds."""
    rows = int32_array_at(counts.rows)
    for lane in range(lanes):
        write_result(rows, row_start(counts.rows_written + lane, seats), batch, seats, lane)
    counts.rows_written += lanes


@inlined
def write_result(rows: Array, start: int, batch: Record, seats: int, lane: int) -> None:
    """Write the result of the finished round in this lane into the row that begins at `start`."""
    write_game(rows, start, seats, batch.dealt[lane] + batch.stands[lane], False)
    for seat in range(seats):
        won = batch.totals[seat, lane] == batch.best[lane]
        place = 1 if won else 1 + batch.leaders[lane]
        write_player(rows, start, batch.order[seat, lane], seat, won, place)
