"""This module defines `Game`, which plays twenty-one between `Player` objects."""

from collections.abc import Iterable, Set
from typing import TypeVar

from karty.core.errors import check_seats, whole_number
from karty.core.positions import checked_position
from karty.core.referee import (
    check_player_type,
    check_players,
    listed_players,
    play_to_end,
    start_game,
)
from karty.core.streams import MAX_GAME_NUMBER, GameStreams, seed_or_fresh
from karty.twentyone.player import Agent, Player, creation_order
from karty.twentyone.rules import OCZKO, SEATS, Rules, check_rules
from karty.twentyone.state import State

PlayerT = TypeVar("PlayerT", bound=Player)


class Game:
    """A `Game` seats the players that it is given, plays rounds and counts their points.

    With the same rules and seed, it plays the same rounds as a simulation with fixed seats.

    >>> from karty.twentyone import SleepingPlayer
    >>> Game(seed=1).play([SleepingPlayer()], rounds=3)  # Alone, even 0 is the best total.
    {SleepingPlayer(): 3}
    """

    def __init__(self, rules: Rules = OCZKO, seed: int | None = None) -> None:
        """Set up games of twenty-one under these rules. A `seed` makes them repeatable."""
        check_rules(rules)
        self.rules = rules
        self.seed = seed_or_fresh(seed)
        self._rounds_played = 0

    def play(
        self, players: Iterable[PlayerT], rounds: int = 1, state: State | None = None
    ) -> dict[PlayerT, int]:
        """Play a game of this many rounds and return each player's points.

        Players sit in the order given. A set has no order, so its players sit in the order in which
        they were created. Each further call plays a new game, with new shuffles. With a `state`,
        the first round goes on from a copy of it instead of being dealt.
        """
        seated = in_seat_order(players)
        check_players(seated, Player)
        if state is not None:
            checked_position(state, State, self.rules, len(seated))
        first = self._rounds_played
        self._rounds_played += whole_number("The number of rounds", rounds, 0, MAX_GAME_NUMBER)
        agents = [Agent(player) for player in seated]
        names = [type(player).__name__ for player in seated]
        points = [0] * len(seated)
        start_game(agents, names, GameStreams(self.seed, first))
        for number in range(first, self._rounds_played):
            streams = GameStreams(self.seed, number)
            if state is not None and number == first:
                match = state.resumed()
            else:
                match = State(self.rules, len(seated), streams.dealing())
            for seat, score in enumerate(play_to_end(match, agents, names, streams).scores):
                points[seat] += score
        return dict(zip(seated, points, strict=True))


def in_seat_order(players: Iterable[PlayerT]) -> list[PlayerT]:
    """Return the players as a list in seat order, after checking their type and their number."""
    seated = (
        sorted(players, key=creation_order) if isinstance(players, Set) else listed_players(players)
    )
    for player in seated:
        check_player_type(player, Player)
    check_seats("Twenty-one", len(seated), SEATS)
    return seated
