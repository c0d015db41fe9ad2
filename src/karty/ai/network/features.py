"""This module computes the features, which are the network's inputs for one action.

The features count cards by what they do, never by which cards they are, so one network can play
with any number of seats and any card functions. Each feature is an integer in which `UNIT` stands
for 1. Weights are trained on exactly these features, so any change needs a new `weights.FORMAT`.
"""

from karty.ai.network.afterstate import CERTAIN, answered_by, chance_to_hold, unseen_among
from karty.compiled import bits
from karty.compiled.jit import Array, Record, inlined, inner
from karty.compiled.makao.game.board import count_among
from karty.compiled.makao.game.flow import fitting
from karty.compiled.makao.game.layout import (
    DEMAND,
    DRAWN,
    END,
    FURTHER,
    MOST_SEATS,
    PASS,
    PENALTY,
)
from karty.compiled.makao.seats.heuristic import (
    FIRST_SUIT_CARDS,
    SUIT_COUNT,
    cards_of_rank,
    ranks_in,
    whole_ranks,
)
from karty.compiled.memory import write_tuple

UNIT = 32
LAST_TURNS = 20
"""The number of turns before the limit from which the features count down to it."""
_SITUATION, _RULES, _ACTION, _TOP, _HAND, _FOLLOW_UP, _RIVALS, _END = (
    0,
    25,
    36,
    42,
    56,
    85,
    103,
    128,
)
"""The index at which each group of features starts in a row, and the row's length."""
HAND_FEATURES = _FOLLOW_UP - _HAND
"""The number of features that describe one hand."""
PASS_FEATURE = _ACTION
"""The index of the feature that marks a pass. All earlier ones are the same for every action."""


@inner
def describe_situation(row: Array, seen: Record, rules: Record, after: Record) -> None:
    """Write into `row` the features of the situation and the rules, which all actions share."""
    rivals, shortest, held = 0, 99, 0
    for seat in range(rules.seats):
        if seat != seen.seat and not seen.finished[seat]:
            rivals, held = rivals + 1, held + seen.sizes[seat]
            shortest = min(shortest, seen.sizes[seat])
    rivals = max(1, rivals)
    outside = rules.pack_size - held - seen.sizes[seen.seat]
    situation = (
        flag(seen.phase == FURTHER),
        flag(seen.phase == DRAWN),
        flag(seen.phase == DEMAND),
        amount(seen.draws, rules.draw_limit),
        flag(seen.draw > 0),
        amount(seen.draw, 12),
        amount(seen.wait, 3),
        flag(seen.rank != 0),
        flag(seen.suit != 0),
        flag(seen.demand_turns == 1),
        flag(rivals == 1),
        amount(rivals - 1, 6),
        flag(shortest == 1),
        flag(shortest == 2),
        flag(shortest == 3),
        amount(shortest, 12),
        amount(held // rivals, 20),
        amount(outside, 16),
        amount(outside - seen.known.pile_size, 32),
        amount(seen.turns, 200),
        amount(max(0, seen.turns + LAST_TURNS - rules.max_turns), LAST_TURNS),
        _unseen_share(after, rules.battle_cards) * 3,
        _unseen_share(after, rules.wait_cards) * 6,
        _unseen_share(after, rules.rank_askers) * 6,
        _unseen_share(after, fitting(seen, rules)) * 2,
    )
    house_rules = (
        flag(rules.joins[0, seen.top] == 0),
        flag(rules.no_pairs != 0),
        flag(rules.stairs != 0),
        flag(rules.jack_lasts_round == 0),
        flag(rules.ace_lasts_next == 0),
        flag(rules.play_drawn == 0),
        flag(rules.first_card_saves == 0),
        flag(rules.draw_limit > 1),
        flag(rules.hits_waiting == 0),
        flag(rules.resumes != 0),
        _unseen_share(after, rules.cancel_cards) * 4,
    )
    write_tuple(row, _SITUATION, situation)
    write_tuple(row, _RULES, house_rules)


@inner
def describe_action(row: Array, seen: Record, rules: Record, after: Record, action: int) -> None:
    """Write into `row` the features that depend on the action.

    `after` must hold the action's afterstate, as `afterstate.predict` stores it.
    """
    kind = (
        flag(action == PASS),
        flag(action == END),
        amount(seen.draw * after.declines, 12),
        flag(after.joiners > 0),
        amount(after.joiners, 4),
        flag(after.joiners > 0 and after.joiners == seen.sizes[seen.seat] - 1),
    )
    write_tuple(row, _ACTION, kind)
    _describe_top(row, rules, after)
    describe_hand(row, _HAND, rules, after.hand, after.doubles, after.jokers)
    fits = fitting(after, rules)
    _describe_follow_up(row, seen, rules, after, fits)
    _describe_rivals(row, seen, rules, after, fits)


@inlined
def _describe_top(row: Array, rules: Record, after: Record) -> None:
    """Write into `row` the features of the top card and of the effect that the action leaves."""
    top = 0 if after.declines else 1 << after.top
    features = (
        flag(after.draw > 0),
        amount(after.draw, 12),
        amount(after.wait, 3),
        amount(after.skip, 3),
        flag(after.whos_next < 0),
        flag(after.rank != 0),
        flag(after.suit != 0),
        flag(top & rules.ordinary_cards != 0),
        flag(top & rules.battle_cards != 0),
        flag(top & rules.rank_askers != 0),
        flag(top & rules.suit_askers != 0),
        flag(top & rules.wild_cards != 0),
        flag(top & rules.cancel_cards != 0),
        flag(rules.open_cards >> after.top & 1 != 0),
    )
    write_tuple(row, _TOP, features)


@inner
def describe_hand(row: Array, at: int, rules: Record, hand: int, doubles: int, jokers: int) -> None:
    """Write into `row`, from index `at`, the features of a hand's size and kinds of cards."""
    cards, ranks = count_among(hand, doubles, -1) + jokers, ranks_in(hand)
    turns = _turns_needed(rules, hand, doubles)
    suits = longest_suit = linked = 0
    for suit in range(SUIT_COUNT):
        held = bits.count(hand & ~rules.wild_cards & FIRST_SUIT_CARDS << suit)
        suits, longest_suit = suits + (held > 0), max(longest_suit, held)
        linked += max(0, held - 1)
    singles = longest_ordinary = penalty = 0
    while ranks:
        rank = cards_of_rank(bits.lowest(ranks))
        ranks &= ranks - 1
        held = count_among(hand, doubles, rank)
        singles += held == 1
        longest_ordinary = max(longest_ordinary, held if rank & rules.ordinary_cards else 0)
    battle = hand & rules.battle_cards
    while battle:
        penalty += rules.draw[bits.lowest(battle)]
        battle &= battle - 1
    features = (
        flag(cards == 0),
        flag(cards == 1),
        flag(cards == 2),
        amount(cards, 8),
        amount(cards, 32),
        flag(turns <= 1),
        flag(turns == 2),
        flag(turns == 3),
        amount(turns, 10),
        amount(singles, 6),
        amount(suits, 4),
        amount(longest_suit, 6),
        amount(linked, 6),
        amount(jokers, 2),
        flag(hand & rules.battle_cards != 0),
        amount(count_among(hand, doubles, rules.battle_cards), 5),
        amount(bits.count(ranks_in(hand & rules.battle_cards)), 3),
        amount(penalty, 16),
        amount(count_among(hand, doubles, rules.wait_cards), 3),
        flag(hand & rules.rank_askers != 0),
        amount(count_among(hand, doubles, rules.rank_askers), 3),
        amount(count_among(hand, doubles, rules.suit_askers), 3),
        flag(hand & rules.wild_cards != 0),
        amount(count_among(hand, doubles, rules.wild_cards), 3),
        amount(count_among(hand, doubles, rules.cancel_cards), 3),
        amount(count_among(hand, doubles, rules.attacking_cards & ~rules.battle_cards), 3),
        flag(longest_ordinary > 0),
        amount(bits.count(ranks_in(hand & rules.ordinary_cards)), 4),
        amount(longest_ordinary, 4),
    )
    write_tuple(row, at, features)


@inlined
def _describe_follow_up(row: Array, seen: Record, rules: Record, after: Record, fits: int) -> None:
    """Write into `row` the features of what the seat could play on its next turn.

    They cover two cases: all rivals pass, or one of them replies. `fits` is the set of cards that
    could be played after the action.
    """
    hand, doubles, top = after.hand, after.doubles, after.top
    demand = after.rank * rules.jack_lasts_round + after.suit * (1 - rules.ace_lasts_next)
    own = hand & rules.fits[demand, top]
    answered = answered_by(rules, hand, after.jokers)
    replies = max(1, unseen_among(after, fits))
    others = hand & ~cards_of_rank(top)
    features = (
        flag(own != 0 or after.jokers > 0),
        amount(count_among(hand, doubles, own), 5),
        flag(own != 0 and _turns_needed(rules, hand, doubles) == 1),
        flag(own & rules.battle_cards != 0),
        flag(own & rules.wait_cards != 0),
        flag(own & rules.rank_askers != 0),
        flag(own & rules.ordinary_cards != 0),
        amount(count_among(others, doubles & others, FIRST_SUIT_CARDS << top % SUIT_COUNT), 4),
        amount(count_among(hand, doubles, cards_of_rank(top)), 3),
        amount(count_among(hand, doubles, fits), 4),
        amount(count_among(hand, doubles, rules.fits[PENALTY, top]), 3),
        amount(bits.count(ranks_in(hand & ~whole_ranks(own))), 4),
        _unseen_share(after, answered),
        amount(unseen_among(after, fits & answered), replies),
        _unseen_share(after, rules.battle_cards & ~answered) * 4,
        _unseen_share(after, rules.battle_cards & fits & ~answered) * 8,
        _unseen_share(after, whole_ranks(hand)) * 2,
        amount(unseen_among(after, cards_of_rank(top)), 3),
    )
    write_tuple(row, _FOLLOW_UP, features)


@inlined
def _describe_rivals(row: Array, seen: Record, rules: Record, after: Record, fits: int) -> None:
    """Write into `row` the features of nearby rivals: their hand sizes and chances to reply.

    `fits` is the set of cards that could be played after the action.
    """
    victim, mover = after.victim, after.mover
    size = seen.sizes[victim]
    beyond = seen.sizes[rules.seat_at[MOST_SEATS + mover + after.direction]]
    behind = seen.sizes[rules.seat_at[MOST_SEATS + seen.seat - after.direction]]
    is_own = mover == seen.seat
    rival = victim if is_own else mover
    can_play = chance_to_hold(after, seen, rival, fits, True)
    has_others = rules.seats > 2
    features = (
        flag(size == 1),
        flag(size == 2),
        flag(size == 3),
        amount(size, 10),
        flag(mover != victim),
        flag(is_own),
        amount(seen.waits[victim], 3),
        flag(seen.sizes[rival] == 1),
        amount(can_play, CERTAIN),
        amount(can_play * (seen.sizes[rival] == 1), CERTAIN),
        amount(chance_to_hold(after, seen, rival, fits, False), CERTAIN),
        amount(chance_to_hold(after, seen, rival, fits & rules.battle_cards, True), CERTAIN),
        amount(chance_to_hold(after, seen, rival, fits & rules.wait_cards, True), CERTAIN),
        amount(chance_to_hold(after, seen, rival, rules.battle_cards, True), CERTAIN),
        amount(chance_to_hold(after, seen, rival, fits & rules.rank_askers, True), CERTAIN),
        _unseen_share(after, fits) * 2,
        amount(seen.known.slots[rival], max(1, seen.sizes[rival])),
        amount(seen.known.surprises[rival], 2),
        flag(seen.last_player == seen.seat and not seen.played),
        flag(has_others and beyond == 1),
        amount(beyond * has_others, 8),
        flag(has_others and behind == 1),
        flag(has_others and behind == 2),
        amount(behind * has_others, 8),
        flag(after.direction != seen.direction),
    )
    write_tuple(row, _RIVALS, features)


@inlined
def _turns_needed(rules: Record, hand: int, doubles: int) -> int:
    """Return how many turns the hand needs to go out if every card fits, not counting jokers."""
    return int(bits.count(ranks_in(hand))) if rules.any_number else count_among(hand, doubles, -1)


@inlined
def flag(condition: bool) -> int:
    """Return a condition as a feature: `UNIT` if it is true, and otherwise 0."""
    return UNIT if condition else 0


@inlined
def amount(number: int, most: int) -> int:
    """Return a count as a feature, which grows from 0 to `2 * UNIT` as `number` reaches `most`."""
    return 2 * UNIT * min(number, most) // most


@inlined
def _unseen_share(after: Record, cards: int) -> int:
    """Return as a feature the share of the unseen cards that belong to the set `cards`."""
    return amount(unseen_among(after, cards), after.unseen_count)
