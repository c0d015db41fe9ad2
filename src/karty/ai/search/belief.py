"""This module works out, from a seat's view alone, where the cards that it cannot see may be.

Each shuffle makes a pool of cards, and the history shows how many cards each seat has drawn from
each pool. So a card that was shuffled back into the stock cannot be in the hand of a seat that has
not drawn since. A card that was buried under the stock at the start is a pool of its own, so its
place is always known.
"""

from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import takewhile

from karty.core.streams import Stream
from karty.makao.cards.card import Card
from karty.makao.cards.codes import JOKER
from karty.makao.cards.effect import Effect
from karty.makao.cards.pack import Pack, pack_for
from karty.makao.engine.events import Event
from karty.makao.engine.legality import legal_cards
from karty.makao.engine.view import View, initial_hand_sizes

REDRAWS = 3
"""The most times that a sampled card is put back because it is unlikely to be in that hand.

A seat may pass by choice, so a pass makes some cards unlikely, but never impossible.
"""
_ATTEMPTS = 20
"""The most times that the history is replayed in search of pools that agree with it."""


@dataclass
class Slot:
    """A `Slot` stands for one hidden card in a seat's hand."""

    seat: int
    unlikely: int = 0
    """A bit mask, by card code, of the cards that the seat could have played when it passed."""


@dataclass
class Pool:
    """A `Pool` is a group of hidden cards that were shuffled together.

    The `cards`, given as codes, fill the `slots` in an unknown order. The rest are in the stock.
    """

    cards: list[int]
    slots: list[Slot] = field(default_factory=list)

    def __post_init__(self) -> None:
        """Remember the cards that the pool starts with, for `has_room_for`."""
        self._original_cards = self.cards.copy()

    def has_room_for(self, code: int) -> bool:
        """Return whether the pool holds fewer copies of this card than it started with."""
        return self.cards.count(code) < self._original_cards.count(code)


def hidden_pools(view: View) -> list[Pool]:
    """Return all the cards that the view's seat cannot see, grouped into pools.

    The cards that fill no slot make up the stock, in the order of the pools.
    """
    # With two decks or jokers, a card may have come from either of two pools. If a later card shows
    # a guess to be wrong, two cards are swapped. If no swap fits, the history is replayed.
    for _ in range(_ATTEMPTS):
        tracker = _CardTracker(view)
        if not tracker.has_guessed_wrong:
            break
    return tracker.pools


def deal_hidden(pools: list[Pool], seats: int, rng: Stream) -> tuple[list[list[int]], list[int]]:
    """Deal the pools' cards at random, and return each seat's hidden cards and the stock.

    All cards are given as codes, and the stock has its next card first.
    """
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


class _CardTracker:
    """A `_CardTracker` replays a view's history to find the pools of hidden cards."""

    def __init__(self, view: View) -> None:
        """Replay the view's whole history at once, leaving the hidden cards in `pools`."""
        self.has_guessed_wrong = False
        self._view = view
        self._pack = pack_for(view.rules)
        self._pile: list[int] = []
        first = Pool([card.code for card in self._pack.cards_for(len(view.hand_sizes))])
        first.slots = [
            Slot(seat) for seat, size in enumerate(initial_hand_sizes(view)) for _ in range(size)
        ]
        self.pools = [first]
        self._stock = [first] * _first_stock_size(view)
        """The pool that each card of the stock belongs to, from the bottom up."""
        for event in view.history:
            self._follow(event)
        self._note_unplayed_cards(view.pile)
        for card in view.hand:
            assert view.seat is not None
            self._reveal(view.seat, card.code)

    def _follow(self, event: Event) -> None:
        """Update the pools, the stock and the pile for one event of the history."""
        seat = -1 if event.seat is None else event.seat
        match event.kind:
            case "play":
                self._pile.append(event.cards[0].held.code)
                self._reveal(seat, self._pile[-1])
            case "draw":
                for _ in range(event.count):
                    self._stock.pop().slots.append(Slot(seat))
            case "pass" | "wait" if event.top is not None and seat != self._view.seat:
                self._note_pass(event)
            case "bury":
                self.pools[0].cards.remove(event.cards[0].code)
                self.pools.append(Pool([event.cards[0].code]))
                self._stock.insert(0, self.pools[-1])
            case "turn_up":
                self._note_unplayed_cards(event.cards)
            case "reshuffle":
                top = self._pile[-1:]
                del self._pile[-1:]
                self._note_unplayed_cards(event.cards)
                self._pile = top
                self.pools.append(Pool([card.code for card in event.cards]))
                self._stock = [self.pools[-1]] * len(event.cards)

    def _note_unplayed_cards(self, cards: tuple[Card, ...]) -> None:
        """Remove from the first pool those of the pile's `cards` that no seat was seen to play.

        Such cards must have been in the pile since the start of the game.
        """
        unplayed = Counter(card.held.code for card in cards) - Counter(self._pile)
        for code in unplayed.elements():
            self._pile.append(code)
            if code not in self.pools[0].cards:
                self._swap_into(self.pools[:1], code)
            self.pools[0].cards.remove(code)

    def _note_pass(self, event: Event) -> None:
        """Mark the cards that would have fitted as unlikely to be held by the seat that passed."""
        fitting = _fitting_cards(self._pack, event)
        for pool in self.pools:
            for slot in pool.slots:
                if slot.seat == event.seat:
                    slot.unlikely |= fitting | 1 << JOKER

    def _reveal(self, seat: int, code: int) -> None:
        """Remove a card that `seat` turned out to hold from its pool, and a slot of that seat."""
        drawn_from = [pool for pool in self.pools if any(slot.seat == seat for slot in pool.slots)]
        sources = [pool for pool in drawn_from for each in pool.cards if each == code]
        pool = self._view.rng.choice(sources) if sources else self._swap_into(drawn_from, code)
        pool.cards.remove(code)
        own = [place for place, slot in enumerate(pool.slots) if slot.seat == seat]
        likely = (place for place in own if not pool.slots[place].unlikely >> code & 1)
        del pool.slots[next(likely, own[-1])]

    def _swap_into(self, pools: list[Pool], code: int) -> Pool:
        """Swap the card `code` into one of `pools` from the pool that has it; return its new pool.

        If no swap agrees with the pools' original cards, make any swap and set `has_guessed_wrong`.
        """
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


@lru_cache(maxsize=2**12)
def _fitting_cards(pack: Pack, passed: Event) -> int:
    """Return, as a bit mask, the cards that would have fitted when a seat made this pass."""
    assert passed.top is not None
    effect = Effect.demanding(passed.demand)
    effect.draw, effect.wait = (passed.count, 0) if passed.kind == "pass" else (0, passed.count)
    return sum(1 << card.code for card in legal_cards(pack.faces, effect, passed.top))


def _first_stock_size(view: View) -> int:
    """Return the size of the stock after the deal, not counting the cards buried under it."""
    early = list(takewhile(lambda event: event.kind != "reshuffle", view.history))
    left = view.stock_size if len(early) == len(view.history) else 0
    drawn = sum(event.count for event in early if event.kind == "draw")
    return left + drawn - sum(event.kind == "bury" for event in early)
