"""This module finds the moves that empty the hand at once, which random play-outs might miss."""

from karty.core.match import Estimate
from karty.makao.cards.card import Card
from karty.makao.engine.actions import PLAYS, Action
from karty.makao.engine.legality import distinct_plays, may_stop
from karty.makao.engine.turn import DEMAND
from karty.makao.engine.view import View, turn_of

_MOST_POSITIONS = 50_000
"""The most dead ends that a search explores. Only stairs of a dozen cards or more can reach it."""


def ways_out(view: View) -> dict[Action, tuple[Action, ...]]:
    """Return moves that play the whole hand, one for each action that can begin such a move."""
    if view.phase is DEMAND or not _might_go_out_at_once(view):
        return {}
    dead_ends: set[tuple[object, ...]] = set()

    def finish(played: tuple[Card, ...], hand: tuple[Card, ...]) -> tuple[Card, ...] | None:
        """Return `played` extended legally by all the cards of `hand`, or None if none is found."""
        if not hand:
            return played if may_stop(played) else None
        position = played[-1].rank, played[-1].suit, hand
        if position not in dead_ends and len(dead_ends) < _MOST_POSITIONS:
            for card in distinct_plays(hand, view.effect, view.top, played):
                if move := finish((*played, card), _without(hand, card)):
                    return move
            dead_ends.add(position)
        return None

    hand = tuple(sorted(view.hand))
    ways: dict[Action, tuple[Action, ...]] = {}
    for first in turn_of(view).playable():
        if move := finish((*view.played, first), _without(hand, first)):
            ways[PLAYS[first.code]] = tuple(PLAYS[card.code] for card in move[len(view.played) :])
    return ways


def with_wins_first(view: View, estimates: list[Estimate]) -> list[Estimate]:
    """Return the estimates with the actions that can go out at once moved to the front.

    Each such action gets the move that goes out, and a chance of 1.
    """
    ways = ways_out(view)
    wins = [
        each._replace(move=move, chance=1.0, error=each.error if each.chance == 1 else 0.0)
        for each in estimates
        if (move := ways.get(Action(each.action)))
    ]
    return wins + [each for each in estimates if each.action not in ways]


def _might_go_out_at_once(view: View) -> bool:
    """Return False if a quick look at the ranks shows that no single move can empty the hand."""
    if view.drawn is not None:
        return len(view.hand) == 1
    ranks = {card.rank for card in view.hand if not card.is_joker}
    return len(ranks) <= 1 or (view.rules.stairs and ranks.issubset(view.rules.ordinary_ranks))


def _without(hand: tuple[Card, ...], card: Card) -> tuple[Card, ...]:
    """Return the hand with one copy of `card` removed. A named joker removes a joker."""
    place = hand.index(card.held)
    return hand[:place] + hand[place + 1 :]
