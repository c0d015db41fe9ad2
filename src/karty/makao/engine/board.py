"""Where every card is, and all that moves one: dealing, drawing, playing and reshuffling."""

import copy
from operator import attrgetter

from karty.core.match import LogEntry, Shuffle
from karty.core.streams import Shuffler
from karty.makao.cards.card import JOKER, Card
from karty.makao.cards.pack import Pack
from karty.makao.engine.events import Event, draw_event
from karty.makao.rules import ORDINARY_RANKS

_by_code = attrgetter("code")


class Board:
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
        self.codes = [bytearray(map(_by_code, hand)) for hand in hands]
        self.sizes = list(map(len, hands))
        """With `codes`, this repeats what `hands` says, in the forms that each turn asks for."""
        self.pile = pile
        self.older_events: tuple[Event, ...] = ()
        self.events: list[Event] = []
        """The history since `settle_events`."""
        self.log: list[LogEntry] = []
        self.drawn: dict[int, list[Card]] = {}
        """The cards of each draw, by its place in the history."""
        self.stock_bottom_up = stock[::-1]
        self._shuffler = shuffler

    @classmethod
    def deal(cls, pack: Pack, seats: int, shuffler: Shuffler) -> "Board":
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
        board = cls(pack, shuffler, hands, cards[first + 1 :] + buried, [cards[first]])
        board.log += shuffles
        board.events += [Event("bury", None, (card,)) for card in buried]
        board.events.append(Event("turn_up", None, (cards[first],)))
        return board

    def play(self, seat: int, card: Card) -> None:
        code, codes = card.code, self.codes[seat]
        place = codes.index(code if code < JOKER else JOKER)
        del self.hands[seat][place], codes[place]
        self.sizes[seat] -= 1
        self.pile.append(card)
        self.events.append(self.pack.play_events[seat][code])

    def draw(self, seat: int, count: int) -> int:
        """Give `seat` so many cards, or all there are, and return how many that was."""
        stock, hand, codes = self.stock_bottom_up, self.hands[seat], self.codes[seat]
        given = 0
        while stock and given < count:
            card = stock.pop()
            hand.append(card)
            codes.append(card.code)
            given += 1
        if given:
            self.sizes[seat] += given
            self.drawn[len(self.older_events) + len(self.events)] = hand[-given:]
            self.events.append(draw_event(seat, given))
        if given < count and len(self.pile) > 1:
            self._reshuffle()
            given += self.draw(seat, count - given)
        return given

    def settle_events(self) -> None:
        self.older_events += tuple(self.events)
        self.events.clear()

    def copy(self) -> "Board":
        twin = copy.copy(self)
        twin.hands = [hand.copy() for hand in self.hands]
        twin.codes = [codes.copy() for codes in self.codes]
        for name in ("sizes", "pile", "events", "log", "drawn", "stock_bottom_up"):
            setattr(twin, name, getattr(self, name).copy())
        twin._shuffler = copy.copy(self._shuffler)
        return twin

    def _reshuffle(self) -> None:
        # Sorted first, so that a kernel need not remember the order of the pile.
        cards = sorted([card.held for card in self.pile[:-1]], key=_by_code)
        del self.pile[:-1]
        self.events.append(Event("reshuffle", None, tuple(cards)))
        self._shuffler.shuffle(cards)
        self.log.append(Shuffle(tuple(cards)))
        self.stock_bottom_up = cards[::-1]
