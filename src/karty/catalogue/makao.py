"""This module defines the catalogue's entry for Makao and the games related to it."""

from collections.abc import Sequence
from dataclasses import dataclass

from karty.ai.judge.makao.human import Human
from karty.ai.judge.makao.judge import MakaoJudge
from karty.ai.network.learned import BriskStrategy, LearnedStrategy
from karty.ai.search.analysis import PLAY_OUTS, share_won
from karty.ai.search.expert import ExpertStrategy
from karty.ai.search.master import BriskMasterStrategy, MasterStrategy
from karty.catalogue.compiled_players import checked_games, players_by_seat
from karty.catalogue.definition import BuiltIn
from karty.compiled.makao.compiler import MakaoCompiler
from karty.compiled.makao.vector.encoding import MakaoEncoding
from karty.core.errors import check_seats
from karty.core.positions import check_on_turn
from karty.core.streams import Shuffler
from karty.makao.cards.card import Card
from karty.makao.console.explanation import explain_rules
from karty.makao.console.keyboard import agent_for
from karty.makao.console.option_wording import options_in_force
from karty.makao.engine.actions import parse_action
from karty.makao.engine.flow import Flow
from karty.makao.engine.state import State
from karty.makao.engine.view import View, turn_of
from karty.makao.engine.wire import Wire
from karty.makao.overriding import why_never_applied, why_overridden
from karty.makao.players.agent import Agent
from karty.makao.players.heuristic import HeuristicStrategy
from karty.makao.players.player import Player
from karty.makao.players.random import RandomStrategy
from karty.makao.players.strategy import Strategy
from karty.makao.rules import DEFAULT_RULES, SEATS, Rules
from karty.text.sections import OptionInForce, Section
from karty.text.words import Words

_TITLES = {"crazy-eights": "Crazy Eights", "prsi": "Prší"}
"""The titles of the games whose title is not simply their capitalised name."""
_STARTER = '''\
from karty.makao import Strategy


class MyStrategy(Strategy):
    """Plays the first card that fits."""

    def best_move(self, cards, effect, top):
        # Return the cards to play, in order; [] passes.
        # self.view has more: hand_sizes, waits, pile, history, rules and rng.
        fitting = [card for card in cards if card.can_follow(top, effect)]
        return fitting[:1]
'''


@dataclass(frozen=True)
class Makao:
    """A `Makao` is the `GameDefinition` of Makao or of a related game, such as Mau-Mau."""

    name: str = "makao"
    rules: Rules = DEFAULT_RULES
    seats: range = SEATS

    area = "makao"
    unit = "game"
    strategy_class = Strategy
    starter = _STARTER
    compiler = MakaoCompiler()
    judge = MakaoJudge()
    encoding = MakaoEncoding()
    built_ins = (
        BuiltIn("random", RandomStrategy),
        BuiltIn("heuristic", HeuristicStrategy),
        BuiltIn("expert", ExpertStrategy, PLAY_OUTS),
        BuiltIn("brisk", BriskStrategy),
        BuiltIn("brisk-master", BriskMasterStrategy, PLAY_OUTS),
        BuiltIn("learned", LearnedStrategy, load=LearnedStrategy.from_bytes),
        BuiltIn("master", MasterStrategy, PLAY_OUTS),
        BuiltIn("human", Human, interactive=True),
    )

    @property
    def title(self) -> str:
        """Return the game's name as it is shown to people, such as "Crazy Eights"."""
        return _TITLES.get(self.name, self.name.title())

    def explain(self, rules: Rules, words: Words) -> list[Section]:
        """Return a full explanation of these rules in the language of `words`, the aim first."""
        return explain_rules(rules, words)

    def options_in_force(self, rules: Rules, words: Words) -> list[OptionInForce]:
        """Return the options that affect a game under these rules, in the language of `words`."""
        return options_in_force(rules, words)

    def why_overridden(self, rules: Rules, name: str, seats: int | None = None) -> str | None:
        """Return why the other rules keep the option `name` from taking effect, or None."""
        is_changed = getattr(rules, name) != getattr(self.rules, name)
        idle = why_never_applied(rules, name) if is_changed else None
        return why_overridden(rules, name, seats) or idle

    def check_table(self, rules: Rules, seats: int) -> None:
        """Raise `InputError` if this number of players cannot play under these rules."""
        check_seats(self.title, seats, self.seats)
        rules.check_table(seats)

    def ranks_players(self, rules: Rules) -> bool:
        """Return whether play goes on after the first player is out, to decide the other places."""
        return rules.play_on

    def start(self, rules: Rules, seats: int, shuffler: Shuffler, rounds: int = 1) -> State:
        """Deal a new game and return its state. Makao has no rounds, so `rounds` is ignored."""
        return State(Flow.deal(rules, seats, shuffler))

    def agent(self, strategy: Strategy) -> Agent:
        """Wrap the strategy in an agent, which turns its answers into moves."""
        return agent_for(Player(type(strategy).__name__, strategy))

    def wire(self, rules: Rules) -> Wire:
        """Return an encoder and decoder of views, for a strategy in another process."""
        return Wire(rules)

    def warm_up(self) -> None:
        """Load all the compiled code that a searching strategy needs, compiling it on first use."""
        self.judge.warm_up()


def play_out(
    view: View,
    action: str | Card,
    games: int,
    *,
    policy: str = "heuristic",
    rivals: str | Sequence[str] | None = None,
) -> float:
    """Return the share of `games` games that the view's seat wins after taking this action.

    Each game guesses the hidden cards from the view alone, and all the actions of one view meet the
    same guesses. The compiled player `policy` then plays for the seat. `rivals` names one player
    for all the other seats, or one for each in seat order; by default they play as `policy` does.

    >>> view = State.from_position(hands=["7H 7S", "9H"], top="5H", stock="5D 6D").view(0)
    >>> play_out(view, "7H", 100)
    1.0
    """
    check_on_turn(view, View)
    assert view.seat is not None
    legal = parse_action(action)
    turn_of(view).check(legal)
    players = players_by_seat(Makao(), view.seat, len(view.hand_sizes), policy, rivals)
    return share_won(view, legal, checked_games(games), players)
