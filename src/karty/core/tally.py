"""The counts that a run of games boils down to, the same from either engine."""

from collections.abc import Sequence
from dataclasses import dataclass

from karty.core.match import Outcome

Grid = list[list[int]]


@dataclass
class Tally:
    """Whole numbers only, so that batches add up to the same result in any order."""

    games: int
    turns: int
    decisions: int
    seated: Grid
    """Games played, by player and seat."""
    wins: Grid
    """Games won, by player and seat."""
    shared_wins: Grid
    """Games won by both of two different players."""
    places: list[int]
    """The sum of each player's places; kept only for games that rank their players."""
    at_limit: int = 0
    """Games that the limit of turns ended."""

    @classmethod
    def empty(cls, players: int) -> "Tally":
        def grid() -> Grid:
            return [[0] * players for _ in range(players)]

        return cls(0, 0, 0, grid(), grid(), grid(), [0] * players)

    def count(self, outcome: Outcome, order: Sequence[int], *, with_places: bool) -> None:
        """Add one game, in which player `order[seat]` held each seat."""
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
    return [one + other for one, other in zip(first, second, strict=True)]
