"""This module computes the probabilities and the best policy for one seat's turn.

Every function handles many *situations* at once, and the last axis of each array of probabilities
or payoffs is the situation. `decks` holds the number of cards of each kind that are left when the
turn begins. If it has a single column, every situation has the same deck.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from karty.twentyone.planning.hands import BUST, EMPTY, Booleans, Floats, Hands, Integers

LEAST_GAIN = 1e-12
"""The gain in expected payoff that a card must exceed to be taken.

Taking and standing are sometimes exactly as good, and rounding errors must not break such ties.
"""
_ROUNDING_ERROR = 1e-14
"""The largest probability of a bust that is treated as a rounding error, and so as 0."""

TakePolicy = Callable[[Integers], Floats | Booleans]
"""A function from hand numbers to the probability of taking a card, by hand and situation."""


class HandsOfOneSize(NamedTuple):
    """A `HandsOfOneSize` is one step of a turn: all the reachable hands of the same size.

    Every ordering of a hand's cards is equally likely to be dealt. So the probability of standing
    on a hand is `deal_chance * standing_orders`, and that of taking another card with it is
    `deal_chance * taking_orders`.
    """

    hands: Integers
    """The numbers of the hands. The other fields have one row for each."""
    deal_chance: Floats
    """The probability that the deck begins with the hand's cards in one particular order."""
    standing_orders: Floats
    """The number of orderings in which the player reaches the hand and then stands.

    A random policy weights each ordering by its probability, so the number can be fractional.
    """
    taking_orders: Floats
    """The number of orderings in which the player reaches the hand and then takes a card."""


def follow_turn(hands: Hands, decks: Floats, policy: TakePolicy) -> Iterator[HandsOfOneSize]:
    """Yield the hands that a player with this policy can reach, grouped by increasing size."""
    held, deal_chance, orders = np.array([EMPTY]), np.ones((1, decks.shape[1])), np.ones((1, 1))
    while len(held):
        taking = orders * policy(held)
        step = HandsOfOneSize(held, deal_chance, orders - taking, taking)
        yield step
        after = hands.after[held]
        held, deal_chance, orders = deal_next_card(hands, decks, step, after, after != hands.bust)


def deal_next_card(
    hands: Hands, decks: Floats, step: HandsOfOneSize, results: Integers, wanted: Booleans
) -> tuple[Integers, Floats, Floats]:
    """Advance a turn by one card, dealt to each hand of `step` that may take one.

    `results[hand, kind]` identifies what a card of that kind turns the hand into, and the mask
    `wanted` selects the entries to follow. Return the distinct results, the `deal_chance` of each,
    and the number of orderings in which the player reaches each.
    """
    places, kinds = np.nonzero(wanted & step.taking_orders.any(axis=1, keepdims=True))
    distinct, one_way, result = np.unique(
        results[places, kinds], return_index=True, return_inverse=True
    )
    orders = np.zeros((len(distinct), step.taking_orders.shape[1]))
    for kind in range(len(decks)):
        orders[result[kinds == kind]] += step.taking_orders[places[kinds == kind]]
    places, kinds = places[one_way], kinds[one_way]
    deal_chance = next_card_chance(kinds, hands, decks, step.hands[places])
    deal_chance *= step.deal_chance[places]
    return distinct, deal_chance, orders


def next_card_chance(kind: int | Integers, hands: Hands, decks: Floats, held: Integers) -> Floats:
    """Return the probability that the next card is of this kind, for each hand and situation.

    The hands in `held` must all have the same number of cards.
    """
    cards_left = decks.sum(axis=0) - hands.counts[held[:1]].sum()
    # The probability depends only on the kind and on how many of it the hand holds. There are few
    # distinct pairs of these, so each pair is computed once.
    pairs, pair = np.unique(hands.counts[held, kind] * len(decks) + kind, return_inverse=True)
    counts, kinds = np.divmod(pairs, len(decks))
    chances: Floats = (np.maximum(decks[kinds] - counts[:, None], 0) / cards_left)[pair]
    return chances


def final_totals(hands: Hands, decks: Floats, policy: TakePolicy) -> Floats:
    """Return the probability of ending the turn on each total, by situation, with `BUST` last."""
    chances = sum(
        sum_by_total(hands, step.hands, step.deal_chance, step.standing_orders)
        for step in follow_turn(hands, decks, policy)
    )
    assert isinstance(chances, np.ndarray)
    rest = 1 - chances.sum(axis=0)
    chances[BUST] = rest * (rest > _ROUNDING_ERROR)
    return chances


def sum_by_total(hands: Hands, held: Integers, deal_chance: Floats, orders: Floats) -> Floats:
    """Add up the hands' probabilities, `deal_chance * orders`, for each total and situation."""
    sums = np.zeros((BUST + 1, max(deal_chance.shape[1], orders.shape[1])))
    totals = hands.totals[held]
    for total in np.unique(totals):
        has_total = totals == total
        sums[total] = np.einsum("hs,hs->s", deal_chance[has_total], orders[has_total])
    return sums


def best_play(hands: Hands, decks: Floats, payoffs: Floats) -> tuple[Booleans, Floats]:
    """Solve a turn as an optimal stopping problem, by backward induction from the largest hands.

    `payoffs` is the payoff for ending the turn with each hand. Return whether to take a card, by
    hand and situation, and the expected payoff of the whole turn in each situation.
    """
    # Values are relative to the payoff of a bust. Most cards lead to a bust, and since its value
    # is then 0, those cards can be left out of the sums.
    values = (payoffs - payoffs[hands.bust]).astype(np.float64)
    takes = np.zeros(values.shape, np.bool_)
    for held in reversed(hands.by_size):
        if_taken = np.zeros((len(held), values.shape[1]))
        for kind, after in enumerate(hands.after[held].T):
            fits = after != hands.bust
            if_taken[fits] += next_card_chance(kind, hands, decks, held[fits]) * values[after[fits]]
        takes[held] = if_taken > values[held] + LEAST_GAIN
        values[held] = np.where(takes[held], if_taken, values[held])
    return takes, values[EMPTY] + payoffs[hands.bust]
