"""This module samples each student's games, and looks in them for habits that cost wins."""

from collections.abc import Sequence
from dataclasses import dataclass

from karty.classroom.contest import Contest
from karty.classroom.play.referee import PlayedGame, record_of
from karty.classroom.play.scoreboard import Scoreboard
from karty.classroom.play.store import Store
from karty.lab.coach.habits import Habit, find_habits
from karty.text.words import Words

_GAMES_JUDGED = {"game": 20, "round": 200}
_FEWEST_GAMES = 40
"""The fewest games for each entrant at which habits are looked for.

A smaller tournament is a trial, which should not wait for the analysis to load.
"""


@dataclass(frozen=True)
class HabitSearch:
    """A `HabitSearch` is a worker's task of finding the bad habits in one student's games."""

    contest: Contest
    entrant: int
    games: Sequence[PlayedGame]
    words: Words

    def run(self) -> list[Habit] | None:
        """Return the student's habits, or None if there are too few games or there is no judge."""
        contest = self.contest
        if not self.games or contest.games_each < _FEWEST_GAMES or contest.game.judge is None:
            return None
        names = [f"seat {seat}" for seat in range(contest.table_size)]
        seated = [
            (record_of(contest, game, names), game.entrants.index(self.entrant))
            for game in self.games
        ]
        return find_habits(seated, effort=0, words=self.words)


def sample_games(
    store: Store, scoreboard: Scoreboard, entrants: set[int]
) -> dict[int, list[PlayedGame]]:
    """Return a sample of each entrant's counted games, spread evenly over its opponents."""
    wanted = _GAMES_JUDGED[store.contest().game.unit]
    ranges: dict[int, list[range]] = {entrant: [] for entrant in entrants}
    for table in store.tables():
        if table.counts_for is None and scoreboard.allows(table.group):
            for entrant in entrants.intersection(table.group):
                ranges[entrant].append(table.numbers)
    samples = {}
    for entrant, own in ranges.items():
        chosen = own[:: max(1, len(own) // wanted)][:wanted]
        each = -(-wanted // max(len(chosen), 1))
        samples[entrant] = [game for part in chosen for game in store.games(part[:each])][:wanted]
    return samples
