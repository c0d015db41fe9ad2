"""The compiled twin of `HeuristicStrategy`, which explains the rules of thumb.

It too decides a run of cards at one go, and keeps in `game.run_ends_on` the card to end it with.
"""

from karty.core.cards import CODES, RANKS, SUITS, Rank
from karty.core.kernel import bits
from karty.core.kernel.jit import Record, inlined, inner
from karty.makao.kernel.board import count_among
from karty.makao.kernel.flow import may_stop
from karty.makao.kernel.layout import (
    DEMAND,
    DRAWN,
    END,
    FIRST_ASK,
    FIRST_NAMED_JOKER,
    FIRST_RANK,
    FIRST_SUIT,
    FURTHER,
    PASS,
    START,
)
from karty.makao.players import heuristic as thumb
from karty.makao.rules import ORDINARY_RANKS


def _cards_of(*ranks: Rank) -> int:
    return sum(1 << CODES[rank, suit] for rank in ranks for suit in SUITS)


_SUIT_COUNT = len(SUITS)
_FIRST_RANK_CARDS = _cards_of(RANKS[0])
_FIRST_SUIT_CARDS = sum(1 << CODES[rank, SUITS[0]] for rank in RANKS)
_ORDINARY, _JACKS, _ACES = _cards_of(*ORDINARY_RANKS), _cards_of(Rank.JACK), _cards_of(Rank.ACE)
_LOWEST_ORDINARY, _HIGHEST_ORDINARY = (RANKS.index(ORDINARY_RANKS[at]) for at in (0, -1))
_NO_CARD = -1
_NEVER = -(10**9)


@inlined
def choose(game: Record, rules: Record) -> int:
    if game.phase == DEMAND:
        return FIRST_ASK + _demand(game)
    if not game.playable | game.joker_names:
        return PASS
    last: int = game.run_ends_on
    if game.phase != FURTHER or last == _NO_CARD:
        return _start_run(game, rules)
    before_last = game.playable & _rank_of(last) & ~(1 << last & ~game.doubles[game.seat])
    if before_last:
        return int(bits.lowest(before_last))
    game.run_ends_on = _NO_CARD
    return last


@inlined
def forget_run(game: Record) -> None:
    """For a turn that this strategy takes over midway."""
    game.run_ends_on = _NO_CARD


@inner
def _start_run(game: Record, rules: Record) -> int:
    hand, doubles, jokers = game.hands[game.seat], game.doubles[game.seat], game.jokers[game.seat]
    danger = _danger(game, rules)
    action, best = PASS if game.phase == START else END, _NEVER
    if may_stop(rules, game.played):
        best = _points(rules, hand, doubles, jokers, game.top if game.played else _NO_CARD, danger)
    forget_run(game)
    for as_joker in range(2):
        firsts = game.joker_names if as_joker else game.playable
        while firsts:
            first = bits.lowest(firsts)
            firsts &= firsts - 1
            opening = first + FIRST_NAMED_JOKER * as_joker
            laid = 0 if as_joker else 1 << first
            left, doubles_left = hand ^ laid & ~doubles, doubles & ~laid
            if may_stop(rules, game.played + 1):
                points = _points(rules, left, doubles_left, jokers - as_joker, first, danger)
                if points > best:
                    action, best, game.run_ends_on = opening, points, _NO_CARD
            rest = left & _rank_of(first) & rules.joins[0, first]
            run_length = 1 + bits.count(rest) + bits.count(doubles_left & rest)
            if game.phase == DRAWN or not may_stop(rules, game.played + run_length):
                continue
            left, doubles_left = left & ~rest, doubles_left & ~rest
            while rest:
                last = bits.lowest(rest)
                rest &= rest - 1
                points = _points(rules, left, doubles_left, jokers - as_joker, last, danger)
                if points > best:
                    action, best, game.run_ends_on = opening, points, last
    return action


@inlined
def _points(rules: Record, hand: int, doubles: int, jokers: int, top: int, danger: int) -> int:
    if top != _NO_CARD and not hand:
        return thumb.GOING_OUT - jokers
    cards = count_among(hand, doubles, -1)
    ranks = (hand | hand >> 1 | hand >> 2 | hand >> 3) & _FIRST_SUIT_CARDS
    has_ordinary = hand & _ORDINARY != 0
    turns = bits.count(ranks) if rules.any_number else cards
    total: int = (
        thumb.TURN_NEEDED * turns
        + thumb.CARD_KEPT * (cards + jokers)
        + thumb.ORDINARY_RANK_KEPT * bits.count(ranks & _ORDINARY)
        + thumb.BATTLE_CARD_KEPT * count_among(hand, doubles, rules.battle_cards)
        + thumb.ACE_KEPT * (hand & _ACES != 0)
        + thumb.JACK_WITH_DEMAND_KEPT * ((hand & _JACKS != 0) & has_ordinary)
    )
    if top == _NO_CARD:
        return total + thumb.PASSING

    can_go_on = hand & rules.fits[0, top] != 0
    if _JACKS >> top & 1:
        can_go_on = has_ordinary
        total += thumb.JACK_IN_DANGER * danger + thumb.FORCING * can_go_on
    elif rules.wild_cards >> top & 1:
        total += thumb.WILD_TOP_IN_DANGER * danger + thumb.WILD_TOP
    else:
        total += thumb.OWN_SUIT * count_among(hand, doubles, _FIRST_SUIT_CARDS << top % _SUIT_COUNT)
    if rules.draw[top]:
        total += thumb.ATTACK_IN_DANGER * danger + thumb.FORCING * can_go_on
    return total + thumb.ONE_TURN_FROM_OUT * int((turns == 1) & can_go_on)


@inlined
def _danger(game: Record, rules: Record) -> int:
    shortest = thumb.SAFE_HAND
    for seat in range(rules.seats):
        if (seat != game.seat) & (game.sizes[seat] > 0):
            shortest = min(shortest, game.sizes[seat])
    return thumb.SAFE_HAND - shortest


@inner
def _demand(game: Record) -> int:
    """The commonest ordinary rank or suit, which is what `Strategy` asks for by default."""
    hand, doubles = game.hands[game.seat], game.doubles[game.seat]
    if _JACKS >> game.top & 1:
        demand, most = 0, 0
        for rank in range(_LOWEST_ORDINARY, _HIGHEST_ORDINARY + 1):
            held = count_among(hand, doubles, _rank_of(rank * _SUIT_COUNT))
            if held > most:
                demand, most = FIRST_RANK + rank, held
    else:
        demand, most = FIRST_SUIT, 0
        for suit in range(_SUIT_COUNT):
            held = count_among(hand, doubles, _FIRST_SUIT_CARDS << suit)
            if held > most:
                demand, most = FIRST_SUIT + suit, held
    return demand


@inlined
def _rank_of(card: int) -> int:
    """The four cards of this card's rank."""
    return _FIRST_RANK_CARDS << card - card % _SUIT_COUNT
