"""This module predicts an action's afterstate: the position that the action would leave.

The prediction uses only what the acting seat knows. Here and in `features`, `after` is an
`AFTERSTATE` record, `seen` is the seat's `OBSERVATION`, and a set of cards is a bit mask. A hand is
given as the cards held at least once (`hand`), those held twice (`doubles`), and a number of
`jokers`.
"""

import numpy as np

from karty.compiled import bits
from karty.compiled.jit import Record, inlined, inner
from karty.compiled.makao.game.board import count_among
from karty.compiled.makao.game.flow import may_stop
from karty.compiled.makao.game.layout import (
    END,
    FACE_COUNT,
    FIRST_ASK,
    FIRST_NAMED_JOKER,
    FIRST_SUIT,
    FURTHER,
    MOST_SEATS,
    NO_ACTION,
    NO_CARD,
    PASS,
    SLOTS,
    int64_fields,
)
from karty.compiled.makao.seats.heuristic import (
    FIRST_SUIT_CARDS,
    SUIT_COUNT,
    cards_of_rank,
    usual_demand,
)

AFTERSTATE = np.dtype(
    [
        *int64_fields("hand doubles jokers top draw wait whos_next direction skip rank suit"),
        ("joiners", np.int64),  # the number of cards that could follow the action's card
        ("declines", np.int64),  # whether the seat passes, or keeps what it drew
        *int64_fields(
            "victim mover"
        ),  # the next seat, and the next one that does not lose its turn
        *int64_fields("unseen unseen_doubles unseen_jokers unseen_count"),
    ],
    align=True,
)
"""The record of the position after an action, and of the cards that the seat cannot see."""
CERTAIN = 2**12
"""The whole number that stands for a probability of 1."""


@inner
def count_unseen(after: Record, seen: Record, rules: Record) -> None:
    """Store in `after` the unseen cards: those in neither the seat's hand nor the pile.

    No action changes them, so they are counted once for all the actions of a decision.
    """
    known = seen.known
    once = seen.hand | known.pile
    twice = seen.doubles | known.pile_doubles | seen.hand & known.pile
    after.unseen = rules.faces & ~(twice if rules.decks > 1 else once)
    after.unseen_doubles = rules.faces & ~once if rules.decks > 1 else 0
    after.unseen_jokers = rules.jokers - seen.jokers - known.pile_jokers
    after.unseen_count = max(1, unseen_among(after, rules.faces) + after.unseen_jokers)


@inner
def predict(after: Record, seen: Record, rules: Record, action: int) -> None:
    """Store in `after` the position that `action` would leave.

    A card is assumed to be followed by the rest of its rank, and by the default demand if it makes
    one. With `NO_ACTION`, the current position is stored.
    """
    after.hand, after.doubles, after.jokers = seen.hand, seen.doubles, seen.jokers
    after.top, after.draw, after.wait, after.skip = seen.top, seen.draw, seen.wait, seen.skip
    after.whos_next, after.direction = seen.whos_next, seen.direction
    demand_holds = seen.demand_turns != 1 or action == NO_ACTION
    after.rank, after.suit, after.joiners = seen.rank * demand_holds, seen.suit * demand_holds, 0
    after.declines = action == PASS or (action == END and seen.phase != FURTHER)
    demand = -1
    if action < FIRST_ASK:
        _play_run(after, seen, rules, action)
    if after.declines:
        after.draw, after.wait, after.whos_next = 0, 0, 1
    elif FIRST_ASK <= action < END:
        demand = action - FIRST_ASK
    elif action != NO_ACTION and rules.demands[after.top]:
        demand = usual_demand(rules, after.top, after.hand, after.doubles)
    if demand >= 0:
        after.rank = demand * (demand < FIRST_SUIT)
        after.suit = demand - after.rank
    _find_next_seats(after, seen, rules)


@inlined
def unseen_among(after: Record, cards: int) -> int:
    """Return how many of the unseen cards belong to the set `cards`."""
    return count_among(after.unseen, after.unseen_doubles, cards)


@inner
def chance_to_hold(after: Record, seen: Record, seat: int, cards: int, uses_passes: bool) -> int:
    """Return the chance, in parts of `CERTAIN`, that `seat` holds a joker or one of `cards`.

    The seat's cards are treated as independent draws from the unseen cards. With `uses_passes`, a
    card that it held when it passed is assumed not to be one that it could have played then.
    """
    misses = CERTAIN
    slots = seen.known.slots[seat] if uses_passes else 0
    any_card = CERTAIN * (unseen_among(after, cards) + after.unseen_jokers) // after.unseen_count
    for place in range(min(seen.sizes[seat], SLOTS)):
        hits = any_card
        if place < slots:
            likely = ~seen.known.unlikely[seat, place]
            hits = (
                CERTAIN * unseen_among(after, cards & likely) // max(1, unseen_among(after, likely))
            )
        misses -= misses * hits // CERTAIN
    return CERTAIN - misses


@inner
def answered_by(rules: Record, hand: int, jokers: int) -> int:
    """Return the set of cards on which this hand could play a card in reply."""
    cards = rules.faces if jokers else 0
    while hand:
        cards |= rules.follows[bits.lowest(hand)]
        hand &= hand - 1
    return int(cards)


@inlined
def _play_run(after: Record, seen: Record, rules: Record, action: int) -> None:
    """Update `after` by playing the action's card and then, if allowed, the rest of its rank.

    In this way every afterstate describes the end of a whole turn.
    """
    as_joker = action >= FIRST_NAMED_JOKER
    card = action - FIRST_NAMED_JOKER * as_joker
    _play_card(after, rules, card, as_joker)
    further = rules.joins[int(seen.rank != 0), card]
    if not further or seen.drawn != NO_CARD:
        return
    after.joiners = count_among(after.hand, after.doubles, further) + after.jokers
    rest = cards_of_rank(card)
    if not may_stop(rules, seen.played + 1 + count_among(after.hand, after.doubles, rest)):
        return
    while after.hand & rest:
        _play_card(after, rules, _card_of_shortest_suit(after.hand, after.hand & rest), False)


@inner
def _play_card(after: Record, rules: Record, card: int, as_joker: bool) -> None:
    """Update `after` by moving one card from the hand to the pile and applying its effect."""
    laid = 0 if as_joker else 1 << card
    after.hand, after.doubles = after.hand ^ laid & ~after.doubles, after.doubles & ~laid
    after.jokers -= as_joker
    if rules.cancels[card]:
        after.draw = after.wait = 0
    after.draw += rules.draw[card]
    after.wait = after.wait * rules.waits_add + rules.wait[card]
    after.skip += rules.skip[card]
    after.top, after.whos_next, after.suit = card, rules.whos_next[card], 0
    after.direction *= -1 if rules.reverses[card] else 1


@inlined
def _card_of_shortest_suit(hand: int, cards: int) -> int:
    """Return the one of `cards` whose suit the hand holds fewest of.

    Playing that card first makes a run end in the hand's longest suit.
    """
    chosen, fewest = 0, FACE_COUNT
    while cards:
        card = bits.lowest(cards)
        cards &= cards - 1
        held = bits.count(hand & FIRST_SUIT_CARDS << card % SUIT_COUNT)
        if held < fewest:
            chosen, fewest = card, held
    return chosen


@inlined
def _find_next_seats(after: Record, seen: Record, rules: Record) -> None:
    """Store in `after` the next seat (`victim`) and the next one that gets to move (`mover`)."""
    step = -after.direction if after.whos_next < 0 else after.direction
    seat, skips, after.victim = seen.seat, after.skip, -1
    while True:
        seat = rules.seat_at[MOST_SEATS + seat + step] + 0
        if seat == seen.seat or not seen.finished[seat]:
            after.victim = seat if after.victim < 0 else after.victim
            if seat == seen.seat or not (skips or seen.waits[seat]):
                after.mover = seat
                return
            skips = max(0, skips - 1)
