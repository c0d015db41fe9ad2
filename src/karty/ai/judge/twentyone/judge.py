"""This module estimates by Monte Carlo simulation how good taking a card and standing are."""

from collections.abc import Collection
from dataclasses import dataclass

from karty.ai.judge.judge import Judge
from karty.ai.judge.twentyone.habits import TwentyOneHabitNamer
from karty.ai.judge.twentyone.narrator import TwentyOneNarrator
from karty.core.match import Estimate
from karty.core.positions import check_on_turn
from karty.core.streams import Stream
from karty.twentyone.cards import Card, total_of
from karty.twentyone.players import OptimalPlayer
from karty.twentyone.rules import OCZKO, TWENTY_ONE, Rules
from karty.twentyone.state import State
from karty.twentyone.view import STAND, TAKE, View

_TURNS_PLAYED_OUT = 2000
"""The number of turns, over all seats, that are simulated for each action at an effort of 1."""
_FEWEST_DEALS = 20
"""The fewest deals that are simulated, however low the effort is."""
_OPTIMAL = OptimalPlayer()


@dataclass(frozen=True)
class TwentyOneJudge(Judge):
    """A `TwentyOneJudge` estimates how good each action is in Oczko or Blackjack."""

    usual_rules: Rules = OCZKO
    """The rules for which `warm_up` prepares. Any view is judged under its own rules."""

    habits = TwentyOneHabitNamer()
    narrator = TwentyOneNarrator()

    def choose(self, view: View) -> str:
        """Return the action of the optimal player."""
        return TAKE if _OPTIMAL.wants_card(view) else STAND

    def analyse(
        self, view: View, effort: float = 1.0, among: Collection[str] | None = None
    ) -> list[Estimate]:
        """Estimate the chance of scoring and the expected lead after each of the two actions.

        Both actions are played out on the same random deals, with every seat playing as the optimal
        player does from then on. The action that the optimal player would choose comes first.
        """
        check_on_turn(view, View)
        wins = dict.fromkeys((TAKE, STAND) if self.choose(view) == TAKE else (STAND, TAKE), 0)
        deals = max(_FEWEST_DEALS, int(effort * _TURNS_PLAYED_OUT) // view.seats)
        deck, leads = list(view.unseen), dict.fromkeys(wins, 0.0)
        for _ in range(deals):
            view.rng.shuffle(deck)
            for action in wins:
                own, *rivals = _who_scores(view, action, deck.copy())
                wins[action] += own
                leads[action] += (own - sum(rivals) / max(1, len(rivals))) / deals
        better, worse = leads.values()
        if better < worse:
            # The optimal action did worse, so the deals cannot tell them apart. Each gets the mean.
            leads = dict.fromkeys(leads, (better + worse) / 2)
        return [
            Estimate.from_wins(action, (action,), won, deals)._replace(lead=leads[action])
            for action, won in wins.items()
            if not among or action in among
        ]

    def warm_up(self) -> None:
        """Compute the optimal plan for two seats in advance, so that the first hint is quick."""
        self.choose(State(self.usual_rules, 2, Stream(0)).view(0))


def _who_scores(view: View, action: str, deck: list[Card]) -> list[bool]:
    """Play the round out from `deck` after `action`, and return whether each seat scores.

    The seat on turn comes first in the result.
    """
    hands = list(view.earlier_hands)
    own = _play_turn(view, (*view.hand, deck.pop()), deck) if action == TAKE else view.hand
    # With closed cards the earlier seats' hands are unknown, so their turns are simulated too.
    for seat in range(len(hands), view.seats):
        shown = tuple(hands) if view.rules.open_cards else ()
        totals = tuple(total_of(hand, view.rules) for hand in shown)
        rival = view._replace(seat=seat, earlier_hands=shown, earlier_totals=totals)
        hands.append(own if seat == view.seat else _play_turn(rival, (), deck))
    rivals = [hand for seat, hand in enumerate(hands) if seat != view.seat]
    final = [total_of(hand, view.rules) for hand in (own, *rivals)]
    best = max((total for total in final if total <= TWENTY_ONE), default=None)
    return [total == best for total in final]


def _play_turn(view: View, hand: tuple[Card, ...], deck: list[Card]) -> tuple[Card, ...]:
    """Finish a turn from `hand` as the optimal player would, and return the final hand.

    The cards that are taken are removed from `deck`.
    """
    while deck and (total := total_of(hand, view.rules)) <= TWENTY_ONE:
        if not _OPTIMAL.wants_card(view._replace(hand=hand, total=total)):
            break
        hand += (deck.pop(),)
    return hand
