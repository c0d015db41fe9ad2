"""This is the compiled counterpart of `HeuristicStrategy`, whose module explains the weights.

Like that class, it plans a whole run of cards of one rank at once. Since it returns one action at a
time, it keeps the run's last card in `memory.run_ends_on`.
"""

from karty.compiled import bits
from karty.compiled.jit import Record, inlined, inner
from karty.compiled.makao.game.board import count_among
from karty.compiled.makao.game.flow import may_stop
from karty.compiled.makao.game.layout import (
    DEMAND,
    END,
    FIRST_ASK,
    FIRST_NAMED_JOKER,
    FIRST_RANK,
    FIRST_SUIT,
    FURTHER,
    NO_CARD,
    PASS,
    START,
)
from karty.core.cards import CODES, RANKS, SUITS
from karty.makao.players import heuristic as weights

SUIT_COUNT = len(SUITS)
FIRST_RANK_CARDS = sum(1 << CODES[RANKS[0], suit] for suit in SUITS)
"""The set of the first rank's four cards. Shifting it gives the cards of any other rank."""
FIRST_SUIT_CARDS = sum(1 << CODES[rank, SUITS[0]] for rank in RANKS)
"""The set of the first suit's cards. Shifting it gives the cards of any other suit."""
_NEVER = -(10**9)
"""A score that is lower than that of any legal move."""


@inlined
def choose(seen: Record, rules: Record, memory: Record) -> int:
    """Return the heuristic player's next action for the seat on turn."""
    if seen.phase == DEMAND:
        return FIRST_ASK + usual_demand(rules, seen.top, seen.hand, seen.doubles)
    if not seen.playable | seen.joker_names:
        return PASS
    last: int = memory.run_ends_on
    if seen.phase != FURTHER or last == NO_CARD:
        return _start_run(seen, rules, memory)
    before_last = seen.playable & cards_of_rank(last) & ~(1 << last & ~seen.doubles)
    if before_last:
        return int(bits.lowest(before_last))
    memory.run_ends_on = NO_CARD
    return last


@inner
def usual_demand(rules: Record, top: int, hand: int, doubles: int) -> int:
    """Return the demand that `Strategy` makes by default with the card `top`.

    That is the hand's commonest ordinary rank, or its commonest suit.
    """
    if rules.rank_askers >> top & 1:
        demand, most, cards = 0, 0, hand & rules.ordinary_cards
        while cards:
            card = bits.lowest(cards)
            cards &= ~cards_of_rank(card)
            held = count_among(hand, doubles, cards_of_rank(card))
            if held > most:
                demand, most = FIRST_RANK + card // SUIT_COUNT, held
    else:
        demand, most = FIRST_SUIT, 0
        for suit in range(SUIT_COUNT):
            held = count_among(hand, doubles, FIRST_SUIT_CARDS << suit)
            if held > most:
                demand, most = FIRST_SUIT + suit, held
    return demand


@inlined
def cards_of_rank(card: int) -> int:
    """Return the set of the four cards that have this card's rank."""
    return FIRST_RANK_CARDS << card - card % SUIT_COUNT


@inlined
def ranks_in(hand: int) -> int:
    """Return a set with one card, that of the first suit, for each rank that the hand holds."""
    return (hand | hand >> 1 | hand >> 2 | hand >> 3) & FIRST_SUIT_CARDS


@inlined
def whole_ranks(hand: int) -> int:
    """Return the set of all four cards of each rank that the hand holds."""
    return ranks_in(hand) * FIRST_RANK_CARDS


@inlined
def _start_run(seen: Record, rules: Record, memory: Record) -> int:
    """Score every candidate move, and return the first action of the best one.

    The candidates are stopping, each playable card alone, and each with the rest of its rank. The
    last card of a chosen run is stored in `memory.run_ends_on`.
    """
    hand, doubles, jokers = seen.hand, seen.doubles, seen.jokers
    danger, stalling = _danger(seen, rules), _stalling_cards(seen, rules)
    action, best = PASS if seen.phase == START else END, _NEVER
    if may_stop(rules, seen.played):
        best = _points(
            rules, hand, doubles, jokers, seen.top if seen.played else NO_CARD, danger, stalling
        )
    memory.run_ends_on = NO_CARD
    for as_joker in range(2):
        firsts = seen.joker_names if as_joker else seen.playable
        while firsts:
            first = bits.lowest(firsts)
            firsts &= firsts - 1
            opening = first + FIRST_NAMED_JOKER * as_joker
            laid = 0 if as_joker else 1 << first
            left, doubles_left = hand ^ laid & ~doubles, doubles & ~laid
            if may_stop(rules, seen.played + 1):
                points = _points(
                    rules, left, doubles_left, jokers - as_joker, first, danger, stalling
                )
                if points > best:
                    action, best, memory.run_ends_on = opening, points, NO_CARD
            rest = left & cards_of_rank(first) & rules.joins[0, first]
            run_length = 1 + bits.count(rest) + bits.count(doubles_left & rest)
            if seen.drawn != NO_CARD or not may_stop(rules, seen.played + run_length):
                continue
            left, doubles_left = left & ~rest, doubles_left & ~rest
            while rest:
                last = bits.lowest(rest)
                rest &= rest - 1
                points = _points(
                    rules, left, doubles_left, jokers - as_joker, last, danger, stalling
                )
                if points > best:
                    action, best, memory.run_ends_on = opening, points, last
    return action


@inlined
def _points(
    rules: Record, hand: int, doubles: int, jokers: int, top: int, danger: int, stalling: int
) -> int:
    """Return the score of a move that leaves this hand, and leaves `top` on the pile.

    `top` is `NO_CARD` for a pass. `danger` and `stalling` come from `_danger` and
    `_stalling_cards`.
    """
    if top != NO_CARD and not hand:
        return weights.GOING_OUT - jokers
    cards, ranks = count_among(hand, doubles, -1), ranks_in(hand)
    has_ordinary = hand & rules.ordinary_cards != 0
    turns = bits.count(ranks) if rules.any_number else cards
    total: int = (
        weights.TURN_NEEDED * turns
        + weights.CARD_KEPT * (cards + jokers)
        + weights.ORDINARY_RANK_KEPT * bits.count(ranks & rules.ordinary_cards)
        + weights.BATTLE_CARD_KEPT * count_among(hand, doubles, rules.battle_cards)
        + weights.SUIT_DEMAND_KEPT * (hand & rules.suit_askers != 0)
        + weights.WILD_DEMAND_KEPT
        * count_among(hand, doubles, rules.suit_askers & rules.wild_cards)
        + weights.RANK_DEMAND_KEPT * ((hand & rules.rank_askers != 0) & has_ordinary)
    )
    if top == NO_CARD:
        return total + weights.PASSING

    can_go_on = hand & rules.fits[0, top] != 0
    if rules.rank_askers >> top & 1:
        can_go_on = has_ordinary
        total += weights.RANK_DEMAND_IN_DANGER * danger + weights.FORCING * can_go_on
    elif rules.open_cards >> top & 1:
        total += weights.OPEN_TOP_IN_DANGER * danger + weights.OPEN_TOP
    else:
        total += weights.OWN_SUIT * count_among(hand, doubles, FIRST_SUIT_CARDS << top % SUIT_COUNT)
    if rules.attacking_cards >> top & 1:
        total += weights.ATTACK_IN_DANGER * danger + weights.FORCING * can_go_on
    total += weights.STALLING * (stalling >> top & 1)
    return total + weights.ONE_TURN_FROM_OUT * int((turns == 1) & can_go_on)


@inlined
def _stalling_cards(seen: Record, rules: Record) -> int:
    """Return the set of cards to hold back, because playing them keeps a long game from ending.

    The set is empty unless the game is long and most of the pack is in the players' hands.
    """
    if seen.turns < weights.LONG_GAME:
        return 0
    loose = rules.pack_size
    for seat in range(rules.seats):
        loose -= seen.sizes[seat]
    is_starved = loose * weights.STARVED_BELOW_ONE_IN <= rules.pack_size
    return int(rules.battle_cards | rules.rank_askers) if is_starved else 0


@inlined
def _danger(seen: Record, rules: Record) -> int:
    """Return by how many cards the shortest rival hand is below `SAFE_HAND`, or 0 if it is not."""
    shortest = weights.SAFE_HAND
    for seat in range(rules.seats):
        if (seat != seen.seat) & (seen.sizes[seat] > 0):
            shortest = min(shortest, seen.sizes[seat])
    return weights.SAFE_HAND - shortest
