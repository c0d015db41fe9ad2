"""This module ranks the entrants, says how sure each rank is, and gives the grades."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from karty.bots.seats import Timing
from karty.classroom.contest import Contest
from karty.classroom.intake.entrant import Entrant
from karty.classroom.intake.old_formats import is_unchanged
from karty.classroom.play.scoreboard import Charge, Scoreboard
from karty.lab.statistics import wilson_interval


@dataclass
class Standing:
    """A `Standing` holds one entrant's results, from the games with no disqualified entrant."""

    number: int
    entrant: Entrant
    games: int
    wins: int
    charges: Sequence[Charge]
    timing: Timing
    disqualified: bool
    rank: int | None = None
    best_rank: int | None = None
    """The rank if the entrant beat all whose intervals overlap its own."""
    worst_rank: int | None = None
    """The rank if the entrant were behind all whose intervals overlap its own."""
    level_with_next: bool = False
    grade: str | None = None
    """The grade. It is None with no scale or games, below the scale, and for doubtful work."""
    in_doubt: bool = False
    """Whether luck could have given the entrant another grade."""
    earlier: "Standing | None" = None
    """The same entrant's standing in the previous tournament."""
    has_changed: bool = True
    """Whether the work differs from that in the previous tournament."""

    def __post_init__(self) -> None:
        """Set the entrant's name, its win rate, and the 95% Wilson interval of that rate."""
        self.name = self.entrant.name
        self.rate = self.wins / self.games if self.games else 0.0
        self.low, self.high = wilson_interval(self.wins, self.games)

    @property
    def charges_by_cause(self) -> list[list[Charge]]:
        """Return the entrant's faults, grouped by their kind and their line of code."""
        causes: dict[tuple[str, str], list[Charge]] = {}
        for charge in self.charges:
            causes.setdefault(charge.fault.cause, []).append(charge)
        return list(causes.values())

    def is_clearly_ahead_of(self, other: "Standing") -> bool:
        """Return whether this entrant's 95% interval lies wholly above the other's.

        This test is cautious, however the two rates are correlated.
        """
        return self.low > other.high


@dataclass
class Meeting:
    """A `Meeting` counts the games that two entrants shared, and what each won in them."""

    games: int = 0
    wins: int = 0
    losses: int = 0


class Standings:
    """`Standings` rank and grade all the entrants, from a tournament's scoreboard."""

    def __init__(
        self, contest: Contest, entrants: Sequence[Entrant], scoreboard: Scoreboard
    ) -> None:
        """Rank and grade the entrants from the scoreboard, and total their head-to-head results."""
        self.contest = contest
        self.games, self.decisions = scoreboard.games, scoreboard.decisions
        self.counted_games = scoreboard.counted_games()
        self.has_earlier = False
        self._meetings: defaultdict[tuple[int, int], Meeting] = defaultdict(Meeting)
        for one, group, score in scoreboard.counted_by_entrant():
            for other in set(group) - {one}:
                meeting = self._meetings[one, other]
                meeting.games += score.games
                meeting.wins += score.wins[one]
                meeting.losses += score.wins[other]
        (games, wins), timings = scoreboard.totals(), scoreboard.counted_timings()
        everyone = [
            Standing(
                number,
                entrant,
                games[number],
                wins[number],
                scoreboard.charges[number],
                timings[number],
                number in scoreboard.disqualified,
            )
            for number, entrant in enumerate(entrants)
        ]
        contestants = len(everyone) - contest.rivals
        self.rivals = everyone[contestants:]
        """The standings of the fixed rivals, who are not ranked."""
        self.players = sorted(
            everyone[:contestants], key=lambda each: (not each.games, each.disqualified, -each.rate)
        )
        self.ranked = [each for each in self.players if each.games]
        self._rank()

    @property
    def opponents(self) -> list[Standing]:
        """Return those whom the entrants played: the fixed rivals, or else all who are ranked."""
        return self.rivals or self.ranked

    def head_to_head(self, one: Standing, other: Standing) -> Meeting:
        """Return how `one` did against `other`, in the games that the ranking counts for `one`."""
        return self._meetings[one.number, other.number]

    def compare_with(self, earlier: "Standings") -> None:
        """Give each entrant its `earlier` standing, and note whether its work has changed."""
        by_name = {player.name: player for player in earlier.players}
        for player in self.players:
            player.earlier = then = by_name.get(player.name)
            if then:
                player.has_changed = not is_unchanged(player.entrant, then.entrant.fingerprint)
        self.has_earlier = True

    def rows(self) -> list[dict[str, Any]]:
        """Return a dictionary of results for each entrant, best first.

        The values depend only on the work and the games, so they are the same in every run.
        """
        return list(map(self._row, self.players))

    def _row(self, player: Standing) -> dict[str, Any]:
        """Return one entrant's results as a dictionary, with any grade and previous rank."""
        fields = "rank name games wins rate low high best_rank worst_rank level_with_next"
        row = {name: getattr(player, name) for name in fields.split()}
        entrant, earlier = player.entrant, player.earlier
        row |= {"faults": len(player.charges), "disqualified": player.disqualified}
        row |= {"file": entrant.file, "class": entrant.class_name, "id": entrant.id}
        if self.contest.scale:
            row |= {"grade": player.grade, "in_doubt": player.in_doubt}
        if self.has_earlier:
            row["previous_rank"] = earlier.rank if earlier else None
            row["previous_rate"] = earlier.rate if earlier and earlier.games else None
            row["changed"] = player.has_changed
        return row

    def _rank(self) -> None:
        """Set the rank, the range of possible ranks and the grade of each entrant that played."""
        ranked, scale = self.ranked, self.contest.scale
        for place, one in enumerate(ranked):
            one.rank = 1 + sum(other.rate > one.rate for other in ranked)
            one.best_rank = 1 + sum(other.is_clearly_ahead_of(one) for other in ranked)
            one.worst_rank = len(ranked) - sum(map(one.is_clearly_ahead_of, ranked))
            one.level_with_next = any(
                not one.is_clearly_ahead_of(below) for below in ranked[place + 1 : place + 2]
            )
            if scale and not one.entrant.doubt:
                one.grade = scale.grade(one.rate)
                one.in_doubt = scale.is_in_doubt(one.wins, one.games)
