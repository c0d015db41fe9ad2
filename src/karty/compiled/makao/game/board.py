"""These functions move cards. They are the compiled counterpart of `karty.makao.engine.board`.

The pile is not stored. It is needed only when the stock is empty, and then it consists of every
card that is not in a hand.
"""

import numpy as np

from karty.compiled import bits
from karty.compiled.branches import rarely
from karty.compiled.jit import Record, inlined, inner
from karty.compiled.makao.game import knowledge, trace
from karty.compiled.makao.game.layout import JOKER, NO_CARD
from karty.compiled.streams import advanced, scaled


@inlined
def deal(game: Record, rules: Record) -> None:
    """Give each seat its cards, and turn cards up until one can start the pile."""
    seen = game.seen
    while True:
        trace.note_deal(game)
        for place in range(rules.pack_size):
            game.stock[place] = rules.pack[place]
        _reset_stock(game, rules.pack_size)
        for seat in range(rules.seats):
            game.hands[seat] = game.doubles[seat] = game.jokers[seat] = seen.sizes[seat] = 0
            for _ in range(rules.hand_size):
                give(game, seat, _take_from_stock(game))
        while game.next_card < game.unshuffled_end:
            card = _take_from_stock(game)
            if rules.starters >> card & 1:
                seen.top, seen.top_is_joker = card, False
                trace.note_top(game, trace.TURN_UP, trace.NO_SEAT)
                if rarely(game.keeps_knowledge):
                    knowledge.start(seen)
                return
            put_under_stock(game, card)
            trace.note(game, trace.BURY, trace.NO_SEAT, card, 0, 0)


@inlined
def put_under_stock(game: Record, card: int) -> None:
    """Put a card at the bottom of the stock, where it stays out of the shuffle."""
    game.stock[game.stock_end] = card
    game.stock_end += 1


@inlined
def give(game: Record, seat: int, card: int) -> None:
    """Add a card to this seat's hand."""
    trace.note_given(game, seat, card)
    game.seen.sizes[seat] += 1
    if rarely(card == JOKER):
        game.jokers[seat] += 1
    else:
        game.doubles[seat] |= game.hands[seat] & 1 << card
        game.hands[seat] |= 1 << card


@inlined
def play(game: Record, seat: int, card: int, as_joker: bool) -> None:
    """Move a card from the seat's hand to the top of the pile, or a joker named as that card."""
    seen = game.seen
    seen.sizes[seat] -= 1
    seen.top, seen.top_is_joker = card, as_joker
    if rarely(as_joker):
        game.jokers[seat] -= 1
    else:
        game.hands[seat] ^= 1 << card & ~game.doubles[seat]
        game.doubles[seat] &= ~(1 << card)
    trace.note_top(game, trace.PLAY, seat)
    if rarely(game.keeps_knowledge):
        knowledge.learn_play(seen, seat)


@inlined
def draw_one(game: Record, rules: Record, seat: int, is_first: bool) -> int:
    """Draw one card for this seat and return it, or return `NO_CARD` if none is left.

    `is_first` says that the card begins a new draw event in the trace.
    """
    if rarely(is_stock_empty(game)) and not _reshuffle(game, rules):
        return NO_CARD
    card = _take_from_stock(game)
    give(game, seat, card)
    trace.note_drawn(game, seat, is_first)
    restock(game, rules)
    return card


@inlined
def draw(game: Record, rules: Record, seat: int, count: int) -> None:
    """Draw `count` cards for this seat, or as many as are left."""
    for drawn in range(count):
        if draw_one(game, rules, seat, drawn == 0) == NO_CARD:
            return


@inlined
def restock(game: Record, rules: Record) -> None:
    """Reshuffle the pile into an empty stock, if the rules say that this is done at once."""
    if rarely(is_stock_empty(game)) and rules.restocks:
        _reshuffle(game, rules)


@inlined
def is_stock_empty(game: Record) -> bool:
    return bool(game.next_card == game.stock_end)


@inlined
def can_draw(game: Record, rules: Record) -> bool:
    """Return whether a card can be drawn, either from the stock or after a reshuffle."""
    if not is_stock_empty(game):
        return True
    held = 0
    for seat in range(rules.seats):
        held += game.seen.sizes[seat]
    return bool(held + 1 < rules.pack_size)


@inlined
def count_among(hand: int, doubles: int, cards: int) -> int:
    """Return how many cards of a hand are in the set `cards`, not counting jokers.

    `hand` is the set of cards held at least once, and `doubles` is the set of those held twice.
    """
    held: int = bits.count(hand & cards) + bits.count(doubles & cards)
    return held


@inlined
def _take_from_stock(game: Record) -> int:
    """Remove the next card from the stock and return it.

    The stock is shuffled lazily: each call makes the one Fisher–Yates swap that picks this card.
    """
    place = other = game.next_card
    game.next_card += 1
    if place + 1 < game.unshuffled_end:
        game.dealing = advanced(game.dealing)
        other += scaled(game.dealing, game.unshuffled_end - place)
    picked = np.uint64(other)  # An unsigned index spares Numba's test for a negative one.
    card: int = game.stock[picked]
    game.stock[picked] = game.stock[np.uint64(place)]
    return card + 0  # Adding 0 widens it to `int64`, like every other number here.


@inlined
def _reset_stock(game: Record, size: int) -> None:
    """Make the first `size` cards of `game.stock` the new stock, which is yet to be shuffled."""
    game.next_card = 0
    game.unshuffled_end = game.stock_end = size


@inner
def _reshuffle(game: Record, rules: Record) -> bool:
    """Turn the pile, except its top card, into a new stock. Return whether that has any cards.

    The cards are put in the order of their codes, and are shuffled as they are drawn.
    """
    seen = game.seen
    once, twice, jokers = 0, 0, rules.jokers - seen.top_is_joker
    if not seen.top_is_joker:
        once = 1 << seen.top
    for seat in range(rules.seats):
        twice |= once & game.hands[seat] | game.doubles[seat]
        once |= game.hands[seat]
        jokers -= game.jokers[seat]
    # These are the cards of which the pile holds a copy, and those of which it holds two.
    piled = rules.faces & ~(twice if rules.decks == 2 else once)
    doubled, size = ~once if rules.decks == 2 else 0, 0
    while piled:
        card = bits.lowest(piled)
        piled &= piled - 1
        game.stock[size] = game.stock[size + 1] = card
        size += 1 + (doubled >> card & 1)
    for _ in range(jokers):
        game.stock[size] = JOKER
        size += 1
    _reset_stock(game, size)
    if size:
        trace.note_reshuffle(game)
        knowledge.restart_pile(seen)
    return size > 0
