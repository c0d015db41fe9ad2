"""All that moves a card: the compiled twin of `karty.makao.engine.board`.

The pile is not kept. It is needed only when the stock is empty, and is then every card that is
not in a hand.
"""

from karty.compiled import bits
from karty.compiled.jit import Record, inlined, inner
from karty.compiled.makao.game import knowledge, trace
from karty.compiled.makao.game.layout import FACE_COUNT, JOKER, NO_CARD
from karty.compiled.streams import advanced, scaled


@inlined
def deal(game: Record, rules: Record) -> None:
    """Give each seat its cards, and turn cards up until one can start the pile."""
    seen = game.seen
    while True:
        trace.note_deal(game)
        for place in range(rules.pack_size):
            game.stock[place] = rules.pack[place]
        _fill_stock(game, rules.pack_size)
        for seat in range(rules.seats):
            game.hands[seat] = game.doubles[seat] = game.jokers[seat] = seen.sizes[seat] = 0
            for _ in range(rules.hand_size):
                give(game, seat, _take_from_stock(game))
        while game.next_card < game.unshuffled_end:
            card = _take_from_stock(game)
            if rules.starters >> card & 1:
                seen.top, seen.top_is_joker = card, False
                trace.note_top(game, trace.TURN_UP, trace.NO_SEAT)
                if game.keeps_knowledge:
                    knowledge.start(seen)
                return
            put_under_stock(game, card)
            trace.note(game, trace.BURY, trace.NO_SEAT, card, 0, 0)


@inlined
def put_under_stock(game: Record, card: int) -> None:
    game.stock[game.stock_end] = card
    game.stock_end += 1


@inlined
def give(game: Record, seat: int, card: int) -> None:
    trace.note_given(game, seat, card)
    game.seen.sizes[seat] += 1
    if card == JOKER:
        game.jokers[seat] += 1
    else:
        game.doubles[seat] |= game.hands[seat] & 1 << card
        game.hands[seat] |= 1 << card


@inlined
def play(game: Record, seat: int, card: int, as_joker: bool) -> None:
    """Move a card, or a joker named as it, from the hand to the top of the pile."""
    seen = game.seen
    seen.sizes[seat] -= 1
    seen.top, seen.top_is_joker = card, as_joker
    if as_joker:
        game.jokers[seat] -= 1
    else:
        game.hands[seat] ^= 1 << card & ~game.doubles[seat]
        game.doubles[seat] &= ~(1 << card)
    trace.note_top(game, trace.PLAY, seat)
    if game.keeps_knowledge:
        knowledge.learn_play(seen, seat)


@inlined
def draw_one(game: Record, rules: Record, seat: int, is_first: bool) -> int:
    """Give `seat` a card and return it; `NO_CARD` if there is none."""
    if is_stock_empty(game) and not _reshuffle(game, rules):
        return NO_CARD
    card = _take_from_stock(game)
    give(game, seat, card)
    trace.note_drawn(game, seat, is_first)
    restock(game, rules)
    return card


@inner
def draw(game: Record, rules: Record, seat: int, count: int) -> None:
    for drawn in range(count):
        if draw_one(game, rules, seat, drawn == 0) == NO_CARD:
            return


@inlined
def restock(game: Record, rules: Record) -> None:
    if rules.restocks and is_stock_empty(game):
        _reshuffle(game, rules)


@inlined
def is_stock_empty(game: Record) -> bool:
    return bool(game.next_card == game.stock_end)


@inlined
def can_draw(game: Record, rules: Record) -> bool:
    if not is_stock_empty(game):
        return True
    held = 0
    for seat in range(rules.seats):
        held += game.seen.sizes[seat]
    return bool(held + 1 < rules.pack_size)


@inlined
def count_among(hand: int, doubles: int, cards: int) -> int:
    """How many cards of a hand are among these, jokers aside."""
    held: int = bits.count(hand & cards) + bits.count(doubles & cards)
    return held


@inlined
def _take_from_stock(game: Record) -> int:
    """Make the one swap of Fisher–Yates that decides the next card."""
    place = other = game.next_card
    game.next_card += 1
    if place + 1 < game.unshuffled_end:
        game.dealing = advanced(game.dealing)
        other += scaled(game.dealing, game.unshuffled_end - place)
    card: int = game.stock[other]
    game.stock[other] = game.stock[place]
    return card + 0  # As an `int64`, like every other number here.


@inlined
def _fill_stock(game: Record, size: int) -> None:
    game.next_card = 0
    game.unshuffled_end = game.stock_end = size


@inner
def _reshuffle(game: Record, rules: Record) -> bool:
    """Make the pile, in order, the stock, and tell whether it has any card."""
    seen = game.seen
    once, twice, jokers = 0, 0, rules.jokers - seen.top_is_joker
    if not seen.top_is_joker:
        once = 1 << seen.top
    for seat in range(rules.seats):
        twice |= once & game.hands[seat] | game.doubles[seat]
        once |= game.hands[seat]
        jokers -= game.jokers[seat]
    size = 0
    for card in range(bits.lowest(rules.faces), FACE_COUNT):
        game.stock[size] = game.stock[size + 1] = card
        size += rules.decks - (once >> card & 1) - (twice >> card & 1)
    for _ in range(jokers):
        game.stock[size] = JOKER
        size += 1
    _fill_stock(game, size)
    if size:
        trace.note_reshuffle(game)
        knowledge.restart_pile(seen)
    return size > 0
