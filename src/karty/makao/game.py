"""A `Game` seats some players, deals the cards, and plays until the game is over."""

from collections.abc import Iterable
from dataclasses import dataclass

from karty.core.positions import checked_position
from karty.core.referee import check_players, listed_players, play_to_end, start_game
from karty.core.streams import GameStreams, seed_or_fresh
from karty.makao.console.keyboard import agent_for
from karty.makao.engine.flow import Flow
from karty.makao.engine.state import State
from karty.makao.players.player import Player
from karty.makao.rules import Rules, rules_or_default


@dataclass(frozen=True)
class GameResult:
    """A `GameResult` says who won a game, how each player was placed, and how long it took."""

    winner: Player | None
    """The winner, or None if the limit of turns left several players in first place."""
    places: dict[Player, int]
    """The place of each player, best first. 1 is first place, and equal hands share a place."""
    turns: int


class Game:
    """A `Game` plays one game after another under one set of rules.

    They are the same games that a simulation with this seed and fixed seats would play.

    >>> from karty.makao import HeuristicStrategy, RandomStrategy
    >>> players = [Player("Ala", HeuristicStrategy()), Player("Ola", RandomStrategy())]
    >>> result = Game(seed=1).play(players)
    >>> result.places[result.winner]
    1
    """

    def __init__(self, rules: Rules | None = None, seed: int | None = None) -> None:
        """Set up Makao games under these or the default rules. A `seed` makes them repeatable."""
        self.rules = rules_or_default(rules)
        self.seed = seed_or_fresh(seed)
        self._games_played = 0

    def play(self, players: Iterable[Player], state: State | None = None) -> GameResult:
        """Play the next game with the players seated in this order, and return its result.

        With a `state`, the game goes on from a copy of it instead of being dealt.
        """
        seated = listed_players(players)
        check_players(seated, Player)
        streams = GameStreams(self.seed, self._games_played)
        if state is None:
            state = State(Flow.deal(self.rules, len(seated), streams.dealing()))
        else:
            state = checked_position(state, State, self.rules, len(seated)).resumed()
        self._games_played += 1
        agents = [agent_for(player) for player in seated]
        names = [player.name for player in seated]
        start_game(agents, names, streams)
        outcome = play_to_end(state, agents, names, streams)
        for player, hand in zip(seated, state.hands, strict=True):
            player.hand = hand
        ranking = sorted(zip(seated, outcome.places, strict=True), key=lambda placed: placed[1])
        return GameResult(
            ranking[0][0] if any(outcome.scores) else None, dict(ranking), outcome.turns
        )
