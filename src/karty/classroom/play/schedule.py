"""This module decides who plays whom, how often, and in which seats.

The unit is a rotation: K entrants play K games, each once in every seat. Every game has a number of
its own, which is also that of its deal unless everyone is to have the same deals.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from math import comb
from typing import NamedTuple

from karty.classroom.contest import Contest
from karty.classroom.play.meetings import Group, even_groups
from karty.lab.workers.blocks import GAMES_PER_SEAT

STAYING_ENTRANTS = 32
"""The number of entrants that stay seated while all the others come to play them in turn.

Playing the tables in this order means that few processes have to be started.
"""
_WORTHWHILE_EXCESS = 1.25
"""The factor by which the games asked for may be exceeded, to play every possible table equally."""


class Matchup(NamedTuple):
    """A `Matchup`, or table, is a run of consecutively numbered games between the same entrants."""

    group: Group
    first_game: int
    games: int
    first_deal: int | None = None
    counts_for: int | None = None
    """The only entrant for whom these games count, if they are played to settle its grade."""

    @property
    def numbers(self) -> range:
        """Return the numbers of this table's games."""
        return range(self.first_game, self.first_game + self.games)

    @property
    def block_size(self) -> int:
        """Return the number of games in a full block, which the same processes play."""
        return GAMES_PER_SEAT * len(self.group)

    def blocks(self, first_wanted: int = 0) -> Iterator[range]:
        """Yield the game numbers of each block, from the one that holds game `first_wanted`."""
        for start in range(0, self.games, self.block_size):
            if (block := self.numbers[start : start + self.block_size]).stop > first_wanted:
                yield block

    def deal(self, number: int) -> int:
        """Return the number of the deal that the game with this number uses."""
        return number if self.first_deal is None else self.first_deal + number - self.first_game

    def seating(self, number: int, contest: Contest) -> Group:
        """Return the entrant in each seat of this game. Each rotation draws a new order."""
        shift = (number - self.first_game) % len(self.group)
        order = contest.streams(self.deal(number) - shift).seating(len(self.group))
        return tuple([self.group[place] for place in order[shift:] + order[:shift]])


def draw_tables(
    entrants: Sequence[int], size: int, wanted: int, played: Mapping[Group, int], first_game: int
) -> list[Matchup]:
    """Return the tables that bring each of `entrants` to at least `wanted` games, evenly spread.

    `played` holds the games that they have had among themselves. An empty list means that no more
    games are needed.
    """
    if len(entrants) < size:
        return []
    in_one_pass = comb(len(entrants) - 1, size - 1) * size
    passes = -(-wanted // in_one_pass)
    is_affordable = size == 2 or passes * in_one_pass <= max(wanted, size) * _WORTHWHILE_EXCESS
    if is_affordable and max(played.values(), default=0) <= passes * size:
        groups = combinations(entrants, size)
        due = {group: passes * size - played.get(group, 0) for group in groups}
    else:
        due = {}
        for group in even_groups(entrants, size, wanted, played):
            due[group] = due.get(group, 0) + size
    tables = []
    for group in sorted(due, key=_order_of_play):
        if due[group]:
            tables.append(Matchup(group, first_game, due[group]))
            first_game += due[group]
    return tables


def _order_of_play(group: Group) -> tuple[list[int], Group]:
    """Return a sort key that keeps the same few entrants in all seats but the last for longest."""
    share = max(1, STAYING_ENTRANTS // (len(group) - 1))
    return [entrant // share for entrant in group[:-1]], group[::-1]
