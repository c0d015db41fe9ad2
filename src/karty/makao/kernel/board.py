"""All that moves a card: the compiled twin of `karty.makao.engine.board`.

The pile is not kept. It is needed only when the stock is empty, and is then every card that is
not in a hand.
"""

from karty.core.kernel import bits
from karty.core.kernel.jit import Record, inlined, inner
from karty.core.kernel.streams import advanced, scaled
from karty.makao.kernel.layout import FACE_COUNT, JOKER


@inlined
def deal(game: Record, rules: Record) -> None:
    """Give each seat its cards, and turn cards up until one can start the pile."""
    while True:
        for place in range(rules.pack_size):
            game.stock[place] = rules.pack[place]
        _restock(game, rules.pack_size)
        for seat in range(rules.seats):
            game.hands[seat] = game.doubles[seat] = game.jokers[seat] = game.sizes[seat] = 0
            for _ in range(rules.hand_size):
                give(game, seat, _take_from_stock(game))
        while game.next_card < game.unshuffled_end:
            card = _take_from_stock(game)
            if rules.starters >> card & 1:
                game.top, game.top_is_joker = card, False
                return
            put_under_stock(game, card)


@inlined
def put_under_stock(game: Record, card: int) -> None:
    game.stock[game.stock_end] = card
    game.stock_end += 1


@inlined
def give(game: Record, seat: int, card: int) -> None:
    game.sizes[seat] += 1
    if card == JOKER:
        game.jokers[seat] += 1
    else:
        game.doubles[seat] |= game.hands[seat] & 1 << card
        game.hands[seat] |= 1 << card


@inlined
def lay(game: Record, seat: int, card: int, as_joker: bool) -> None:
    """Move a card, or a joker named as it, from the hand to the top of the pile."""
    game.sizes[seat] -= 1
    game.top, game.top_is_joker = card, as_joker
    if as_joker:
        game.jokers[seat] -= 1
    else:
        game.hands[seat] ^= 1 << card & ~game.doubles[seat]
        game.doubles[seat] &= ~(1 << card)


@inlined
def draw_one(game: Record, rules: Record, seat: int) -> int:
    """Give `seat` a card and return it; -1 if there is none."""
    if game.next_card == game.stock_end and not _reshuffle(game, rules):
        return -1
    card = _take_from_stock(game)
    give(game, seat, card)
    return card


@inner
def draw(game: Record, rules: Record, seat: int, count: int) -> None:
    for _ in range(count):
        if draw_one(game, rules, seat) < 0:
            return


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
def _restock(game: Record, size: int) -> None:
    game.next_card = 0
    game.unshuffled_end = game.stock_end = size


@inner
def _reshuffle(game: Record, rules: Record) -> bool:
    """Make the pile, in order, the stock, and tell whether it has any card."""
    once, twice, jokers = 0, 0, rules.jokers - game.top_is_joker
    if not game.top_is_joker:
        once = 1 << game.top
    for seat in range(rules.seats):
        twice |= once & game.hands[seat] | game.doubles[seat]
        once |= game.hands[seat]
        jokers -= game.jokers[seat]
    size = 0
    for card in range(FACE_COUNT):
        game.stock[size] = game.stock[size + 1] = card
        size += rules.decks - (once >> card & 1) - (twice >> card & 1)
    for _ in range(jokers):
        game.stock[size] = JOKER
        size += 1
    _restock(game, size)
    return size > 0
