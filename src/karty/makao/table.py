"""Where every card is, and all that moves one: dealing, drawing, playing and reshuffling."""

import copy
from functools import lru_cache
from operator import attrgetter

from karty.core.match import LogEntry, Shuffle
from karty.core.streams import Shuffler
from karty.makao.card import Card
from karty.makao.events import Event
from karty.makao.pack import Pack
from karty.makao.rules import ORDINARY_RANKS

_by_code = attrgetter("code")


@lru_cache(maxsize=1024)
def _draw_event(seat: int, count: int) -> Event:
    return Event("draw", seat, (), count)


class Table:
    """The hands, the stock and the pile, with the public history and the full log of a game."""

    def __init__(
        self,
        pack: Pack,
        shuffler: Shuffler,
        hands: list[list[Card]],
        stock: list[Card],
        pile: list[Card],
    ) -> None:
        self.pack = pack
        self.hands = hands
        self.pile = pile
        self.history: list[Event] = []
        self.log: list[LogEntry] = []
        self.drawn: list[Card] = []
        """Every card drawn since the deal, in order."""
        self.stock_bottom_up = stock[::-1]
        self._shuffler = shuffler

    @classmethod
    def deal(cls, pack: Pack, seats: int, shuffler: Shuffler) -> "Table":
        """Give each seat its cards at one go, and turn cards up until one can start the pile."""
        size, shuffles = pack.rules.hand_size, []
        dealt = seats * size
        while True:
            cards = pack.cards_for(seats)
            shuffler.shuffle(cards)
            shuffles.append(Shuffle(tuple(cards)))
            starters = (at for at in range(dealt, len(cards)) if cards[at].rank in ORDINARY_RANKS)
            if first := next(starters, None):
                break
        hands = [cards[start : start + size] for start in range(0, dealt, size)]
        buried = cards[dealt:first]
        table = cls(pack, shuffler, hands, cards[first + 1 :] + buried, [cards[first]])
        table.log += shuffles
        table.history += [Event("bury", None, (card,)) for card in buried]
        table.history.append(Event("turn_up", None, (cards[first],)))
        return table

    def play(self, seat: int, card: Card) -> None:
        self.hands[seat].remove(card.held if card.is_joker else card)
        self.pile.append(card)
        self.history.append(self.pack.play_events[seat][card.code])

    def draw(self, seat: int, count: int) -> int:
        """Give `seat` so many cards, or all there are, and return how many that was."""
        stock = self.stock_bottom_up
        given = min(count, len(stock))
        if given:
            cards = stock[: -given - 1 : -1]
            del stock[-given:]
            self.hands[seat] += cards
            self.drawn += cards
            self.history.append(_draw_event(seat, given))
        if given < count and len(self.pile) > 1:
            self._reshuffle()
            given += self.draw(seat, count - given)
        return given

    def copy(self) -> "Table":
        twin = copy.copy(self)
        twin.hands = [hand.copy() for hand in self.hands]
        for name in ("pile", "history", "log", "drawn", "stock_bottom_up"):
            setattr(twin, name, getattr(self, name).copy())
        twin._shuffler = copy.copy(self._shuffler)
        return twin

    def _reshuffle(self) -> None:
        # Sorted first, so that a kernel need not remember the order of the pile.
        cards = sorted([card.held for card in self.pile[:-1]], key=_by_code)
        del self.pile[:-1]
        self.history.append(Event("reshuffle", None, tuple(cards)))
        self._shuffler.shuffle(cards)
        self.log.append(Shuffle(tuple(cards)))
        self.stock_bottom_up = cards[::-1]
