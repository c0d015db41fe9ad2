"""This module works out which games are still to be played, given the results so far."""

from collections.abc import Sequence
from itertools import combinations

from karty.classroom.contest import Contest
from karty.classroom.play.meetings import Group
from karty.classroom.play.schedule import Matchup, draw_tables
from karty.classroom.play.scoreboard import Scoreboard
from karty.classroom.scale import STAGES

_DEALS_FOR_A_LINEUP = 2**32
"""The count of deal numbers that is set aside for each lineup (combination) of fixed rivals."""


class Planner:
    """A `Planner` chooses the next tables to play, from the terms and the scores so far."""

    def __init__(self, contest: Contest, scoreboard: Scoreboard) -> None:
        """Set up a planner of a tournament's games, which reads its results from `scoreboard`."""
        self._contest, self._scoreboard = contest, scoreboard
        everyone = len(scoreboard.charges)
        self._rivals = range(everyone - contest.rivals, everyone)
        self._lineups = list(combinations(self._rivals, contest.table_size - 1))

    def next_tables(self, first_game: int) -> list[Matchup]:
        """Return the next tables: regular ones, or else further ones for grades in doubt.

        An empty list means that the tournament is over.
        """
        played = {group: score.games for group, score in self._scoreboard.counted()}
        return self.regular_tables(played, first_game) or self._further_tables(played, first_game)

    def regular_tables(self, played: dict[Group, int], first_game: int) -> list[Matchup]:
        """Return the tables that bring everyone to `games_each` games, counting those `played`."""
        contest, remaining = self._contest, self._scoreboard.remaining
        if not self._rivals:
            return draw_tables(
                remaining, contest.table_size, contest.games_each, played, first_game
            )
        rotations = -(-contest.games_each // (contest.table_size * len(self._lineups)))
        students = [each for each in remaining if each not in self._rivals]
        groups = [(student, *lineup) for student in students for lineup in self._lineups]
        due = [
            (group, None, rotations * contest.table_size - played.get(group, 0)) for group in groups
        ]
        return self._numbered(due, played, first_game)

    def _further_tables(self, played: dict[Group, int], first_game: int) -> list[Matchup]:
        """Return the extra tables for entrants whose rate is too near a grade boundary.

        Such an entrant plays all its tables again, and those games count for it alone.
        """
        scale, scoreboard = self._contest.scale, self._scoreboard
        if scale is None:
            return []
        games, wins = scoreboard.totals()
        had, due = dict(played), []
        for entrant in sorted(set(scoreboard.remaining).difference(self._rivals)):
            further = {group: score.games for group, score in scoreboard.counted(entrant)}
            own = {group: count for group, count in played.items() if entrant in group}
            reached = max((1 + further.get(group, 0) / own[group] for group in own), default=1)
            stage = next((each for each in STAGES if each >= reached), STAGES[-1])
            is_complete = games[entrant] >= stage * sum(own.values())
            if is_complete and scale.is_in_doubt(wins[entrant], games[entrant]):
                stage = next((each for each in STAGES if each > stage), stage)
            for group, count in sorted(own.items()):
                had[group] += further.get(group, 0)
                due.append((group, entrant, (stage - 1) * count - further.get(group, 0)))
        return self._numbered(due, had, first_game)

    def _numbered(
        self, due: Sequence[tuple[Group, int | None, int]], had: dict[Group, int], first_game: int
    ) -> list[Matchup]:
        """Turn each (entrants, counts_for, games) in `due` into a table with numbered games.

        Against fixed rivals, everyone's nth game with a lineup has the same deal and seats. `had`
        holds the number of games that each group has played so far.
        """
        tables = []
        for group, counts_for, games in due:
            if games > 0:
                first_deal = None
                if self._rivals:
                    lineup = self._lineups.index(group[1:])
                    first_deal = lineup * _DEALS_FOR_A_LINEUP + had.get(group, 0)
                tables.append(Matchup(group, first_game, games, first_deal, counts_for))
                first_game += games
        return tables
