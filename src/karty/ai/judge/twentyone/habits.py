"""This module names the bad habits that lose points at twenty-one."""

from collections.abc import Sequence

from karty.ai.judge.habits import HabitKind, as_code
from karty.core.match import Estimate
from karty.core.message import Message, message
from karty.twentyone.cards import Card
from karty.twentyone.state import State
from karty.twentyone.view import STAND, View

STANDS_BEATEN = HabitKind("stands_beaten", "behind")
STANDS_TOO_SOON = HabitKind("stands_too_soon", "easy_to_beat")
TAKES_WHEN_SURE = HabitKind("takes_when_sure", "point_is_won")
TAKES_TOO_MANY = HabitKind("takes_too_many", "too_risky")


class TwentyOneHabitNamer:
    """A `TwentyOneHabitNamer` sorts a player's mistakes into habits, for the coach."""

    def kind(self, view: View, played: str, better: Estimate) -> HabitKind:
        """Return the habit that the mistaken action `played` is an example of."""
        is_beaten = view.total < view.best_so_far
        if played == STAND:
            return STANDS_BEATEN if is_beaten else STANDS_TOO_SOON
        knows_all = view.rules.open_cards and view.seat == view.seats - 1
        return TAKES_WHEN_SURE if knows_all and not is_beaten else TAKES_TOO_MANY

    def reason(self, view: View, estimates: Sequence[Estimate]) -> Message:
        """Return the reason that goes with the habit of taking the worse action."""
        better, worse = estimates
        return message(f"twentyone.reason.{self.kind(view, worse.action, better).reason}")

    def continues_move(self, view: View) -> bool:
        """Return False, because every move in twenty-one is a single action."""
        return False

    def can_rebuild_from(self, view: View) -> bool:
        """Return True, because `code_for_view` can start from any position of twenty-one."""
        return True

    def code_for_view(self, start: State, since: Sequence[str], match: State) -> str:
        """Return a line of Python that rebuilds the `view` of the seat on turn in `match`."""
        view = match.view(match.seat)
        earlier = "".join(f"{_cards_as_code(hand)}, " for hand in view.earlier_hands).rstrip()
        return (
            "import random; from karty.twentyone import Card, Rules, View; "
            f"rules = {as_code(view.rules)}; "
            "cards = lambda text: tuple(Card.parse(name, rules) for name in text.split()); "
            f"view = View({view.seat}, {view.seats}, {_cards_as_code(view.hand)}, {view.total}, "
            f"({earlier}), {view.earlier_totals}, {view.seat}, rules, random.Random(0))"
        )


def _cards_as_code(cards: Sequence[Card]) -> str:
    """Return the Python expression for these cards, such as `cards('9H AS')`."""
    return f"cards({' '.join(map(str, cards))!r})"
