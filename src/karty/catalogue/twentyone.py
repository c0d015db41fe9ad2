"""This module defines the catalogue's entry for Oczko and Blackjack."""

from collections.abc import Sequence
from dataclasses import dataclass

from karty.ai.judge.twentyone.human import HumanPlayer
from karty.ai.judge.twentyone.judge import TwentyOneJudge
from karty.catalogue.compiled_players import checked_games, players_by_seat
from karty.catalogue.definition import BuiltIn
from karty.compiled.twentyone.compiler import TwentyOneCompiler
from karty.compiled.twentyone.vector.encoding import TwentyOneEncoding
from karty.core.errors import check_seats
from karty.core.positions import check_on_turn
from karty.core.streams import Shuffler
from karty.text.sections import OptionInForce, Section
from karty.text.words import Words
from karty.twentyone import players
from karty.twentyone.explanation import explain_rules, options_in_force
from karty.twentyone.player import Agent, Player
from karty.twentyone.rules import OCZKO, SEATS, Rules
from karty.twentyone.state import State
from karty.twentyone.view import TAKE, View, check_action
from karty.twentyone.wire import Wire

_STARTER = '''\
from karty.twentyone import Player


class MyPlayer(Player):
    """Takes cards until it has 16, and goes on if an earlier seat has more."""

    def wants_card(self, view):
        # view has: total, hand, unseen, earlier_totals, best_so_far, seat, seats, rules and rng.
        return view.total < 16 or view.total < view.best_so_far
'''


@dataclass(frozen=True)
class TwentyOne:
    """A `TwentyOne` is the `GameDefinition` of one preset of twenty-one: Oczko or Blackjack."""

    name: str
    rules: Rules

    area = "twentyone"
    unit = "round"
    seats = SEATS
    strategy_class = Player
    starter = _STARTER
    compiler = TwentyOneCompiler()
    encoding = TwentyOneEncoding()
    built_ins = (
        BuiltIn("limit", players.LimitPlayer, players.LIMITS, needs_argument=True),
        BuiltIn("counting", players.CountingPlayer),
        BuiltIn("random", players.RandomPlayer),
        BuiltIn("coin", players.CoinPlayer),
        BuiltIn("croupier", players.Croupier),
        BuiltIn("cautious", players.CautiousPlayer),
        BuiltIn("sleeper", players.SleepingPlayer),
        BuiltIn("optimal", players.OptimalPlayer),
        BuiltIn("human", HumanPlayer, interactive=True),
    )

    @property
    def judge(self) -> TwentyOneJudge:
        """Return a judge, which estimates how good each legal action is, for this preset."""
        return TwentyOneJudge(self.rules)

    @property
    def title(self) -> str:
        """Return the game's name as it is shown to people, such as "Oczko"."""
        return self.name.title()

    def explain(self, rules: Rules, words: Words) -> list[Section]:
        """Return a full explanation of these rules in the language of `words`, the aim first."""
        return explain_rules(rules, words)

    def options_in_force(self, rules: Rules, words: Words) -> list[OptionInForce]:
        """Return the options that affect a game under these rules, in the language of `words`."""
        return options_in_force(rules, words)

    def why_overridden(self, rules: Rules, name: str, seats: int | None = None) -> str | None:
        """Return None, because no option of twenty-one overrides another."""
        return None

    def check_table(self, rules: Rules, seats: int) -> None:
        """Raise `InputError` if this number of players cannot play twenty-one."""
        check_seats(self.title, seats, SEATS)

    def ranks_players(self, rules: Rules) -> bool:
        """Return False, because twenty-one is played only for the win, not for places."""
        return False

    def start(self, rules: Rules, seats: int, shuffler: Shuffler, rounds: int = 1) -> State:
        """Start a new game of this many rounds and return its state."""
        return State(rules, seats, shuffler, rounds)

    def agent(self, strategy: Player) -> Agent:
        """Wrap the player in an agent, which turns its answers into moves."""
        return Agent(strategy)

    def wire(self, rules: Rules) -> Wire:
        """Return an encoder and decoder of views, for a player in another process."""
        return Wire(rules)

    def warm_up(self) -> None:
        """Load all the compiled code that a searching strategy needs, compiling it on first use."""
        play_out(State.from_position([""], rules=self.rules, seats=2).view(0), TAKE, 1)


def play_out(
    view: View,
    action: str,
    games: int,
    *,
    policy: str = "optimal",
    rivals: str | Sequence[str] | None = None,
) -> float:
    """Return the share of `games` rounds in which the view's seat scores after taking this action.

    Each round shuffles the cards that the seat has not seen, and both actions of one view meet the
    same shuffles. The compiled player `policy` then plays for the seat. `rivals` names one player
    for all the other seats, or one for each in seat order; by default they play as `policy` does.

    >>> view = State.from_position(["10H 8S", "10C 9D"]).view(1)
    >>> play_out(view, "stand", 100)
    1.0
    """
    check_on_turn(view, View)
    assert view.seat is not None
    check_action(action)
    players = players_by_seat(_ANY_PRESET, view.seat, view.seats, policy, rivals)
    from karty.compiled.twentyone.play_outs import share_won  # This loads Numba.

    return share_won(view, action, checked_games(games), players)


_ANY_PRESET = TwentyOne("oczko", OCZKO)
"""An entry from which to take the built-in players, which are the same in every preset."""
