"""Cutting games into batches of about equal length in time. No result depends on the cuts."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

TableT = TypeVar("TableT")


def cut_batches(
    tables: Iterable[tuple[TableT, range]],
    seconds_a_game: Callable[[TableT, range], float],
    batch_seconds: float,
    is_wanted: Callable[[TableT], bool] = lambda table: True,
) -> Iterator[list[tuple[TableT, range]]]:
    """Share out the numbers of each table's games, in order.

    Both functions are asked anew before each cut, so they may go by the results so far.
    `seconds_a_game` is also told the table's games that are left.
    """
    batch, room = [], batch_seconds
    for table, numbers in tables:
        while numbers and is_wanted(table):
            cost = seconds_a_game(table, numbers)
            taken = numbers[: max(1, int(room / cost))]
            batch.append((table, taken))
            numbers, room = numbers[len(taken) :], room - len(taken) * cost
            if room < cost:
                yield batch
                batch, room = [], batch_seconds
    if batch:
        yield batch
