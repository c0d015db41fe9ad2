"""The chance of a point after taking a card and after standing, for hints."""

from karty.core.errors import InputError
from karty.core.match import Estimate
from karty.twentyone.cards import Card, total_of
from karty.twentyone.players import OptimalPlayer
from karty.twentyone.rules import TWENTY_ONE
from karty.twentyone.view import STAND, TAKE, View

_TURNS_PLAYED_OUT = 2000
_FEWEST_DEALS = 20
_OPTIMAL = OptimalPlayer()


def analyse(view: View, effort: float = 1.0) -> list[Estimate]:
    """Both actions, the optimal player's first, if everyone plays as it does from here on."""
    if not view.legal_actions():
        raise InputError("This needs the view of the seat on turn, in a game that is not over.")
    wins = dict.fromkeys((TAKE, STAND) if _OPTIMAL.wants_card(view) else (STAND, TAKE), 0)
    deals, deck = (
        max(_FEWEST_DEALS, int(effort * _TURNS_PLAYED_OUT) // view.seats),
        list(view.unseen),
    )
    for _ in range(deals):
        view.rng.shuffle(deck)
        for action in wins:
            wins[action] += _scores(view, action, deck.copy())
    return [Estimate.counted(action, (action,), won, deals) for action, won in wins.items()]


def _scores(view: View, action: str, deck: list[Card]) -> bool:
    hands = list(view.earlier_hands)
    own = _play_turn(view, (*view.hand, deck.pop()), deck) if action == TAKE else view.hand
    # Closed hands of earlier seats are played out here too.
    for seat in range(len(hands), view.seats):
        shown = tuple(hands) if view.rules.open_cards else ()
        totals = tuple(total_of(hand, view.rules) for hand in shown)
        rival = view._replace(seat=seat, earlier_hands=shown, earlier_totals=totals)
        hands.append(own if seat == view.seat else _play_turn(rival, (), deck))
    standing = [total for hand in hands if (total := total_of(hand, view.rules)) <= TWENTY_ONE]
    return total_of(own, view.rules) == max(standing, default=None)


def _play_turn(view: View, hand: tuple[Card, ...], deck: list[Card]) -> tuple[Card, ...]:
    while deck and (total := total_of(hand, view.rules)) <= TWENTY_ONE:
        if not _OPTIMAL.wants_card(view._replace(hand=hand, total=total)):
            break
        hand += (deck.pop(),)
    return hand
