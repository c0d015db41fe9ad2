"""Choosing tables so that all pairs meet about equally often, when not every table can be played.

A perfect design exists only for some numbers. A greedy choice comes close, and swaps improve it.
"""

from collections.abc import Mapping, Sequence
from itertools import combinations
from math import ceil
from operator import add

from karty.core.streams import Stream

Group = tuple[int, ...]
"""The entrants at a table, by number, in ascending order."""

_SWEEPS = 300
_SWAPS_TRIED_IN_A_SWEEP = 200


def even_groups(
    entrants: Sequence[int], size: int, wanted: int, played: Mapping[Group, int]
) -> list[Group]:
    """Groups, each for `size` games, that add to those `played` until all have `wanted`."""
    place_of = {entrant: place for place, entrant in enumerate(entrants)}
    meetings = _Meetings(len(entrants), size)
    for group, games in played.items():
        meetings.note([place_of[entrant] for entrant in group], games // size)
    enough_to_meet_all = ceil((len(entrants) - 1) / (size - 1))
    meetings.fill(max(ceil(wanted / size), enough_to_meet_all))
    meetings.even_out()
    return [tuple([entrants[place] for place in sorted(group)]) for group in meetings.groups]


class _Meetings:
    """How often each pair shares a table, counted in rotations."""

    def __init__(self, count: int, size: int) -> None:
        self.groups: list[list[int]] = []
        self._size = size
        self._met = [[0] * count for _ in range(count)]
        """On the diagonal, an entrant's own rotations."""
        self._groups_of: list[list[int]] = [[] for _ in range(count)]
        self._rng = Stream(0)

    def note(self, group: Sequence[int], times: int) -> None:
        for one in group:
            row = self._met[one]
            for other in group:
                row[other] += times

    def fill(self, rotations: int) -> None:
        """Seat whoever has played least with those that it has met least, until all have enough."""
        met = self._met
        while True:
            own = [row[place] for place, row in enumerate(met)]
            if min(own) >= rotations:
                return
            group = [own.index(min(own))]
            # Whoever has had enough sits down again only to fill the last table.
            cost: list[float] = [
                times / rotations if times < rotations else self._size * (times + 1) * rotations
                for times in own
            ]
            while len(group) < self._size:
                cost = list(map(add, cost, met[group[-1]]))
                cost[group[-1]] = float("inf")
                group.append(cost.index(min(cost)))
            self.note(group, 1)
            for place in group:
                self._groups_of[place].append(len(self.groups))
            self.groups.append(group)

    def even_out(self) -> None:
        """Swap entrants between groups until pairs are within one meeting, or give up."""
        met, rng = self._met, self._rng
        pairs = list(combinations(range(len(met)), 2))
        mean = sum(met[one][other] for one, other in pairs) / len(pairs)
        for _ in range(_SWEEPS):
            uneven = [pair for pair in pairs if abs(met[pair[0]][pair[1]] - mean) >= 1]
            if not uneven or not self.groups:
                return
            for _ in range(_SWAPS_TRIED_IN_A_SWEEP):
                one, other = rng.choice(uneven)[:: rng.choice((1, -1))]
                self._try_to_mend(one, other, too_often=met[one][other] > mean)

    def _try_to_mend(self, one: int, other: int, *, too_often: bool) -> None:
        """Move `one` away from `other` or to its table, unless that makes the whole less even."""
        rng, groups = self._rng, self.groups
        sources = self._groups_of[one]
        targets: Sequence[int] = self._groups_of[other]
        if too_often:
            sources, targets = list(set(sources) & set(targets)), range(len(groups))
        if not sources or not targets:
            return
        source, target = rng.choice(sorted(sources)), rng.choice(targets)
        partner = rng.choice(groups[target])
        if one in groups[target] or partner in groups[source]:
            return
        left = set(groups[source]) - {one, *groups[target]}
        joined = set(groups[target]) - {partner, *groups[source]}
        mine, theirs = self._met[one], self._met[partner]
        # Half the change in the sum of the squares of all meetings.
        change = sum(mine[each] - theirs[each] + 2 for each in joined)
        change += sum(theirs[each] - mine[each] for each in left)
        if change <= 0:
            self._replace(source, one, partner)
            self._replace(target, partner, one)

    def _replace(self, index: int, leaving: int, coming: int) -> None:
        group = self.groups[index]
        self.note(group, -1)
        group[group.index(leaving)] = coming
        self.note(group, 1)
        self._groups_of[leaving].remove(index)
        self._groups_of[coming].append(index)
