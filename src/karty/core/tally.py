"""This module defines `Tally`, the counts that summarise a run of games on either engine."""

from collections.abc import Sequence
from dataclasses import dataclass

from karty.core.match import Outcome

Grid = list[list[int]]


@dataclass
class Tally:
    """A `Tally` counts the games, turns, wins and places of a run of games.

    It holds only whole numbers, so that batches add up to the same result in any order.
    """

    games: int
    turns: int
    decisions: int
    seated: Grid
    """The number of games played, indexed by player and then by seat."""
    wins: Grid
    """The number of games won, indexed by player and then by seat."""
    shared_wins: Grid
    """The number of games that two different players both won, indexed by the two players."""
    places: list[int]
    """The sum of each player's places. It is kept only for games that rank their players."""
    at_limit: int = 0
    """The number of games that ended by reaching the limit on turns."""

    @classmethod
    def empty(cls, players: int) -> "Tally":
        """Return a tally of no games for this number of players."""

        def grid() -> Grid:
            return [[0] * players for _ in range(players)]

        return cls(0, 0, 0, grid(), grid(), grid(), [0] * players)

    def count(self, outcome: Outcome, order: Sequence[int], *, with_places: bool) -> None:
        """Add one game to the tally. `order[seat]` is the player who sat in each seat.

        If `with_places` is true, each player's finishing place is also added to `places`.
        """
        self.games += 1
        self.turns += outcome.turns
        self.decisions += outcome.decisions
        self.at_limit += outcome.at_limit
        winners: list[int] = []
        for seat, player in enumerate(order):
            self.seated[player][seat] += 1
            if with_places:
                self.places[player] += outcome.places[seat]
            if outcome.scores[seat]:
                self.wins[player][seat] += 1
                for other in winners:
                    self.shared_wins[player][other] += 1
                    self.shared_wins[other][player] += 1
                winners.append(player)

    def __add__(self, other: "Tally") -> "Tally":
        """Return a new tally of the games of both tallies, which must have the same players."""
        return Tally(
            self.games + other.games,
            self.turns + other.turns,
            self.decisions + other.decisions,
            list(map(_add_rows, self.seated, other.seated)),
            list(map(_add_rows, self.wins, other.wins)),
            list(map(_add_rows, self.shared_wins, other.shared_wins)),
            _add_rows(self.places, other.places),
            self.at_limit + other.at_limit,
        )


def _add_rows(first: list[int], second: list[int]) -> list[int]:
    """Add two equally long lists of counts, element by element."""
    return [one + other for one, other in zip(first, second, strict=True)]
