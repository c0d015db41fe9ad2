"""This module chooses tables so that all pairs of entrants meet about equally often.

It is used when there are too many possible tables to play them all. A perfectly even design exists
only for some numbers of entrants. A greedy choice comes close, and swaps improve it.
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
    """Return further tables of entrants that bring each to `wanted` games, meeting evenly.

    Each group is to play `size` games. `played` holds the games that each group has had so far.
    """
    place_of = {entrant: place for place, entrant in enumerate(entrants)}
    meetings = _Meetings(len(entrants), size)
    for group, games in played.items():
        meetings.add_meetings([place_of[entrant] for entrant in group], games // size)
    enough_to_meet_all = ceil((len(entrants) - 1) / (size - 1))
    meetings.fill(max(ceil(wanted / size), enough_to_meet_all))
    meetings.even_out()
    return [tuple([entrants[place] for place in sorted(group)]) for group in meetings.groups]


class _Meetings:
    """`_Meetings` groups entrants into tables, and counts the rotations that each pair shares."""

    def __init__(self, count: int, size: int) -> None:
        """Prepare to seat `count` entrants at tables of `size`, with no meetings counted yet."""
        self.groups: list[list[int]] = []
        self._size = size
        self._met = [[0] * count for _ in range(count)]
        """The rotations that each pair shares. The diagonal holds each entrant's own total."""
        self._groups_of: list[list[int]] = [[] for _ in range(count)]
        self._rng = Stream(0)

    def add_meetings(self, group: Sequence[int], times: int) -> None:
        """Add `times` to the count of meetings of every pair in `group`, one table's entrants."""
        for one in group:
            row = self._met[one]
            for other in group:
                row[other] += times

    def fill(self, rotations: int) -> None:
        """Add groups of entrants, one for each table, until everyone has this many rotations.

        Each group seats the entrant that has played least with those that it has met least.
        """
        met = self._met
        while True:
            own = [row[place] for place, row in enumerate(met)]
            if min(own) >= rotations:
                return
            group = [own.index(min(own))]
            # An entrant with enough rotations is seated again only to fill the last table.
            cost: list[float] = [
                times / rotations if times < rotations else self._size * (times + 1) * rotations
                for times in own
            ]
            while len(group) < self._size:
                cost = list(map(add, cost, met[group[-1]]))
                cost[group[-1]] = float("inf")
                group.append(cost.index(min(cost)))
            self.add_meetings(group, 1)
            for place in group:
                self._groups_of[place].append(len(self.groups))
            self.groups.append(group)

    def even_out(self) -> None:
        """Swap entrants between tables until every pair is within one meeting of the mean.

        The search gives up after a fixed number of sweeps.
        """
        met, rng = self._met, self._rng
        pairs = list(combinations(range(len(met)), 2))
        mean = sum(met[one][other] for one, other in pairs) / len(pairs)
        for _ in range(_SWEEPS):
            uneven = [pair for pair in pairs if abs(met[pair[0]][pair[1]] - mean) >= 1]
            if not uneven or not self.groups:
                return
            for _ in range(_SWAPS_TRIED_IN_A_SWEEP):
                one, other = rng.choice(uneven)[:: rng.choice((1, -1))]
                self._try_swap(one, other, too_often=met[one][other] > mean)

    def _try_swap(self, one: int, other: int, *, too_often: bool) -> None:
        """Try a random swap that parts `one` from `other` if they meet `too_often`, or joins them.

        The swap is not made if it would make the meetings less even overall.
        """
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
        # This is half the change in the sum of the squares of all the meeting counts.
        change = sum(mine[each] - theirs[each] + 2 for each in joined)
        change += sum(theirs[each] - mine[each] for each in left)
        if change <= 0:
            self._replace(source, one, partner)
            self._replace(target, partner, one)

    def _replace(self, index: int, leaving: int, coming: int) -> None:
        """Seat the entrant `coming` in place of `leaving` at table `index`; update the counts."""
        group = self.groups[index]
        self.add_meetings(group, -1)
        group[group.index(leaving)] = coming
        self.add_meetings(group, 1)
        self._groups_of[leaving].remove(index)
        self._groups_of[coming].append(index)
