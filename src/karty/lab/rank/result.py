"""This module presents a ranking as data, in words and as a plot."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, astuple, dataclass
from statistics import fmean
from typing import Any

from karty.core.advice import option
from karty.core.files import PathLike
from karty.lab.display import Block, Displayed, paragraph
from karty.lab.experiment_setup import ExperimentSetup
from karty.lab.rank.ratings import Ratings
from karty.lab.rank.round_robin import RoundRobin
from karty.lab.text_table import TextTable

_MOST_PAIRS_NAMED = 5
_MOST_RIVALS_IN_A_TABLE = 8


@dataclass(frozen=True)
class RatedPlayer:
    """A `RatedPlayer` is one line of a ranking."""

    name: str
    rating: float
    """The rating on the Elo scale. `low` and `high` are its 95% interval."""
    low: float
    high: float
    rate: float
    """The share of its games that the player won, with a tie counted as half a win."""


class Ranking(Displayed):
    """A `Ranking` is the result of `rank`: the players' ratings, and each pair's results."""

    def __init__(
        self,
        setup: ExperimentSetup,
        names: Sequence[str],
        results: RoundRobin,
        table_size: int,
        engine: str,
        seconds: float,
    ) -> None:
        """Rate the players with these names on the `results` of their round robin."""
        self.setup, self.table_size, self.engine, self.seconds = setup, table_size, engine, seconds
        self.deals, self.games = results.deals, 2 * results.deals * len(results.pairs)
        ratings = Ratings(results)
        self.head_to_head = {
            names[player]: {
                names[rival]: results.result_of(player, rival)
                for rival in ratings.order
                if rival != player
            }
            for player in ratings.order
        }
        """Each player's games against each rival, by their names."""
        self.players = [
            RatedPlayer(
                names[player],
                float(ratings.elo[player]),
                *ratings.interval(player),
                fmean(each.rate for each in self.head_to_head[names[player]].values()),
            )
            for player in ratings.order
        ]
        """The players, from the best to the worst."""
        self.cycle = [names[player] for player in ratings.cycle()]
        """Players of whom each clearly beats the next, and the last the first, if there are any."""
        self.upsets = [[names[each] for each in pair] for pair in ratings.upsets()]
        self._close = [[names[each] for each in pair] for pair in ratings.close_neighbours()]
        self._unbounded_gaps = ratings.unbounded_gaps()
        unbeaten = ratings.unbeaten_below_the_top()
        self._unbeaten = None if unbeaten is None else names[unbeaten]

    def as_dict(self) -> dict[str, Any]:
        """Return the setup, the ratings and each pair's results as data for JSON."""
        setup = {name: value for name, value in self.setup.as_dict().items() if name != "against"}
        fields = ("table_size", "games", "deals", "engine", "seconds", "cycle", "upsets")
        return {
            **setup,
            **{name: getattr(self, name) for name in fields},
            "players": [asdict(player) for player in self.players],
            "head_to_head": {
                name: {rival: each._asdict() | {"rate": each.rate} for rival, each in row.items()}
                for name, row in self.head_to_head.items()
            },
        }

    def csv_rows(self) -> list[dict[str, Any]]:
        """Return a CSV row for each player, with its rating and its score against each rival."""
        return [
            asdict(player)
            | {f"against {rival.name}": rate for rival, rate in zip(self.players, row, strict=True)}
            | {"games": 2 * self.deals * (len(self.players) - 1), "seed": self.setup.seed}
            for player, row in zip(self.players, self.rates(), strict=True)
        ]

    def rates(self) -> list[list[float | None]]:
        """Return the matrix of each player's score against each rival, in the ranking's order."""
        return [
            [row[rival].rate if rival in row else None for rival in self.head_to_head]
            for row in self.head_to_head.values()
        ]

    def plot(self, path: PathLike) -> None:
        """Save a plot of the ratings with their intervals, beside the matrix of scores."""
        from karty.lab.rank.plot import plot_ranking

        title = self.setup.title(self.games) + "\nThe results are not transitive" * bool(self.cycle)
        ratings = [(player.name, player.rating, player.high) for player in self.players]
        plot_ranking(path, title, ratings, self.rates())

    def _report(self) -> list[Block]:
        """Return the report's blocks: the ratings, the matrix of scores, and what to doubt."""
        places = [str(place) for place in range(1, len(self.players) + 1)]
        ratings = [
            [place, name, _elo(rating), f"{_elo(low)} to {_elo(high)}", f"{rate:.1%}"]
            for place, (name, rating, low, high, rate) in zip(
                places, map(astuple, self.players), strict=True
            )
        ]
        return [
            self.setup.heading(self.games, self.seconds),
            TextTable(["", "Player", "Elo", "95% interval", "Score"], ratings, text_columns=2),
            *self._score_tables(places),
            *map(paragraph, self._remarks()),
        ]

    def _score_tables(self, places: Sequence[str]) -> Iterator[TextTable]:
        """Yield the matrix of scores, a few columns at a time so that it fits a terminal."""
        cells = [["" if rate is None else f"{rate:.1%}" for rate in row] for row in self.rates()]
        for first in range(0, len(places), _MOST_RIVALS_IN_A_TABLE):
            rivals = slice(first, first + _MOST_RIVALS_IN_A_TABLE)
            rows = [
                [place, name, *row[rivals]]
                for place, name, row in zip(places, self.head_to_head, cells, strict=True)
            ]
            yield TextTable(["", "Score against", *places[rivals]], rows, text_columns=2)

    def _remarks(self) -> Iterator[str]:
        """Yield the paragraphs that say what was played, and how far the ratings can be trusted."""
        seats = f" at {self.table_size} seats, in alternate ones" * (self.table_size > 2)
        each_pair = self.setup.units(2 * self.deals)
        yield f"Each pair played {each_pair}{seats}. A tie counts as half a win."
        if self._unbeaten is not None:
            yield (
                f"{self._unbeaten} outscores every other player in their own games. It is not "
                f"rated first, since {self.players[0].name} scores more against the whole field."
            )
        if self.cycle:
            circle = zip(self.cycle, [*self.cycle[1:], self.cycle[0]], strict=True)
            wins = ", ".join(f"{winner} beats {loser}" for winner, loser in circle)
            yield (
                f"The results are not transitive: {wins}, each beyond chance. "
                "No ratings can show that, so read the scores of the pairs."
            )
        elif self.upsets:
            yield f"Against the ratings, and beyond chance: {_listed(self.upsets, 'beats')}."
        for top in self._unbounded_gaps:
            yield (
                f"No player below {self.players[top - 1].name} scored against it or any above it, "
                "so the gap there may be far wider than the ratings show."
            )
        if self._close:
            yield (
                f"These gaps may be only chance: {_listed(self._close, 'over')}. "
                f"More games ({option('-n')}) may settle them."
            )


def _elo(rating: float) -> str:
    """Return a rating as a whole number with its sign."""
    return f"{rating:+z.0f}"


def _listed(pairs: Sequence[Sequence[str]], word: str) -> str:
    """Return the first few pairs of names, each joined by `word`, and the number of the others."""
    named = [f" {word} ".join(pair) for pair in pairs[:_MOST_PAIRS_NAMED]]
    more = len(pairs) - len(named)
    return "; ".join(named) + f"; and {more} more" * bool(more)
