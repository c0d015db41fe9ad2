"""Where the cards that a seat cannot see may be, worked out from its view alone.

Each shuffle makes a pool of cards, and the history tells how many of a pool each seat has drawn.
So a card that was shuffled back into the stock cannot be in a hand that has not drawn since, and
a card that was buried at the start, a pool of one, is followed all the way.
"""

from collections import Counter
from dataclasses import dataclass, field
from itertools import takewhile

from karty.core.streams import Stream
from karty.makao.cards.card import Card
from karty.makao.cards.codes import JOKER
from karty.makao.cards.effect import Effect
from karty.makao.cards.pack import pack_for
from karty.makao.engine.events import Event
from karty.makao.engine.legality import legal_cards
from karty.makao.engine.view import View, first_sizes

REDRAWS = 3
"""How often an unlikely card is put back. A pass may be by choice, so it rules nothing out."""
_ATTEMPTS = 20


@dataclass
class Slot:
    """A hidden card in a hand."""

    seat: int
    unlikely: int = 0
    """A bit, by code, for each card that the seat could have played when it passed."""


@dataclass
class Pool:
    """Cards, by code, that fill these slots in some order; those left over are in the stock."""

    cards: list[int]
    slots: list[Slot] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._at_first = self.cards.copy()

    def has_room_for(self, code: int) -> bool:
        return self.cards.count(code) < self._at_first.count(code)


def hidden_pools(view: View) -> list[Pool]:
    """Every card that the seat cannot see. The pools' leftovers, in order, are the stock."""
    # With two decks or jokers a card may have come from either of two pools. A guess that a
    # later card proves wrong is mended by an exchange, or failing that made again.
    for _ in range(_ATTEMPTS):
        tracker = _Tracker(view)
        if not tracker.has_guessed_wrong:
            break
    return tracker.pools


def deal_hidden(pools: list[Pool], seats: int, rng: Stream) -> tuple[list[list[int]], list[int]]:
    """One way for the hidden cards to lie: each seat's, and the stock with its next card first."""
    hands: list[list[int]] = [[] for _ in range(seats)]
    stock = []
    for pool in pools:
        cards = pool.cards.copy()
        for slot in pool.slots:
            for _ in range(1 + REDRAWS):
                place = rng.randrange(len(cards))
                if not slot.unlikely >> cards[place] & 1:
                    break
            hands[slot.seat].append(cards.pop(place))
        rng.shuffle(cards)
        stock += cards
    return hands, stock


class _Tracker:
    """Follows the history from the start of the game."""

    def __init__(self, view: View) -> None:
        self.has_guessed_wrong = False
        self._view = view
        self._pack = pack_for(view.rules)
        self._pile: list[int] = []
        first = Pool([card.code for card in self._pack.cards_for(len(view.hand_sizes))])
        first.slots = [
            Slot(seat) for seat, size in enumerate(first_sizes(view)) for _ in range(size)
        ]
        self.pools = [first]
        self._stock = [first] * _first_stock_size(view)
        """The pool of each card in the stock, from the bottom up."""
        for event in view.history:
            self._follow(event)
        self._notice_in_pile(view.pile)
        for card in view.hand:
            assert view.seat is not None
            self._reveal(view.seat, card.code)

    def _follow(self, event: Event) -> None:
        seat = -1 if event.seat is None else event.seat
        match event.kind:
            case "play":
                self._pile.append(event.cards[0].held.code)
                self._reveal(seat, self._pile[-1])
            case "draw":
                for _ in range(event.count):
                    self._stock.pop().slots.append(Slot(seat))
            case "pass" | "wait" if event.top is not None and seat != self._view.seat:
                self._note_pass(event, event.top)
            case "bury":
                self.pools[0].cards.remove(event.cards[0].code)
                self.pools.append(Pool([event.cards[0].code]))
                self._stock.insert(0, self.pools[-1])
            case "turn_up":
                self._notice_in_pile(event.cards)
            case "reshuffle":
                top = self._pile[-1:]
                del self._pile[-1:]
                self._notice_in_pile(event.cards)
                self._pile = top
                self.pools.append(Pool([card.code for card in event.cards]))
                self._stock = [self.pools[-1]] * len(event.cards)

    def _notice_in_pile(self, cards: tuple[Card, ...]) -> None:
        """Cards of the pile that nobody was seen to play have been there from the start."""
        unplayed = Counter(card.held.code for card in cards) - Counter(self._pile)
        for code in unplayed.elements():
            self._pile.append(code)
            if code not in self.pools[0].cards:
                self._bring_into(self.pools[:1], code)
            self.pools[0].cards.remove(code)

    def _note_pass(self, event: Event, top: Card) -> None:
        effect = Effect.demanding(event.demand)
        effect.draw, effect.wait = (event.count, 0) if event.kind == "pass" else (0, event.count)
        fitting = sum(1 << card.code for card in legal_cards(self._pack.faces, effect, top))
        for pool in self.pools:
            for slot in pool.slots:
                if slot.seat == event.seat:
                    slot.unlikely |= fitting | 1 << JOKER

    def _reveal(self, seat: int, code: int) -> None:
        """Take a card that `seat` turned out to hold out of its pool, with one of its slots."""
        drawn_from = [pool for pool in self.pools if any(slot.seat == seat for slot in pool.slots)]
        sources = [pool for pool in drawn_from for each in pool.cards if each == code]
        pool = self._view.rng.choice(sources) if sources else self._bring_into(drawn_from, code)
        pool.cards.remove(code)
        own = [place for place, slot in enumerate(pool.slots) if slot.seat == seat]
        likely = (place for place in own if not pool.slots[place].unlikely >> code & 1)
        del pool.slots[next(likely, own[-1])]

    def _bring_into(self, pools: list[Pool], code: int) -> Pool:
        """Exchange a card of one of these pools for this one, and return that pool."""
        holders = [holder for holder in self.pools if code in holder.cards]
        exchanges = [(pool, given, at) for pool in pools for given in pool.cards for at in holders]
        possible = [
            (pool, given, holder)
            for pool, given, holder in exchanges
            if pool.has_room_for(code) and holder.has_room_for(given)
        ]
        self.has_guessed_wrong |= not possible
        pool, given, holder = self._view.rng.choice(possible or exchanges)
        pool.cards[pool.cards.index(given)] = code
        holder.cards[holder.cards.index(code)] = given
        return pool


def _first_stock_size(view: View) -> int:
    """Without the cards that were buried under it."""
    early = list(takewhile(lambda event: event.kind != "reshuffle", view.history))
    left = view.stock_size if len(early) == len(view.history) else 0
    drawn = sum(event.count for event in early if event.kind == "draw")
    return left + drawn - sum(event.kind == "bury" for event in early)
