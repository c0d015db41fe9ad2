"""Where every card is, and all that moves one: dealing, drawing, playing and reshuffling."""

import copy
from collections import deque

from karty.core.match import LogEntry, Shuffle
from karty.core.streams import Shuffler
from karty.makao.cards.card import Card
from karty.makao.cards.pack import Pack
from karty.makao.engine.events import Event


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
        self.stock = deque(stock)
        """The next card first."""
        self.pile = pile
        self.events: list[Event] = []
        self.log: list[LogEntry] = []
        self.drawn: dict[int, list[Card]] = {}
        """The cards of each draw, by its place among the `events`."""
        self._shuffler = shuffler

    @classmethod
    def deal(cls, pack: Pack, seats: int, shuffler: Shuffler) -> "Board":
        """Give each seat its cards at one go, and turn cards up until one can start the pile."""
        size, shuffles = pack.rules.hand_size_for(seats), []
        dealt = seats * size
        while True:
            cards = pack.cards_for(seats)
            shuffler.shuffle(cards)
            shuffles.append(Shuffle(tuple(cards)))
            starters = (at for at in range(dealt, len(cards)) if cards[at] in pack.starters)
            if first := next(starters, None):
                break
        hands = [cards[start : start + size] for start in range(0, dealt, size)]
        buried = cards[dealt:first]
        board = cls(pack, shuffler, hands, cards[first + 1 :] + buried, [cards[first]])
        board.log += shuffles
        board.events += [Event("bury", cards=(card,)) for card in buried]
        board.events.append(Event("turn_up", cards=(board.top,)))
        return board

    @property
    def top(self) -> Card:
        return self.pile[-1]

    @property
    def can_draw(self) -> bool:
        return bool(self.stock) or len(self.pile) > 1

    def play(self, seat: int, card: Card) -> None:
        self.hands[seat].remove(card.held)
        self.pile.append(card)
        self.events.append(Event("play", seat, (card,)))

    def draw(self, seat: int, count: int) -> list[Card]:
        """Give `seat` so many cards, or all there are, and return them."""
        drawn: list[Card] = []
        while len(drawn) < count and self.can_draw:
            if not self.stock:
                self._reshuffle()
            cards = [self.stock.popleft() for _ in range(min(count - len(drawn), len(self.stock)))]
            self.drawn[len(self.events)] = cards
            self.events.append(Event("draw", seat, count=len(cards)))
            drawn += cards
        self.hands[seat] += drawn
        self.restock()
        return drawn

    def restock(self) -> None:
        """Replace an empty stock, if the rules do not wait until a card is needed."""
        if not self.stock and self.can_draw and self.pack.rules.reshuffle == "at-once":
            self._reshuffle()

    def copy(self) -> "Board":
        twin = copy.copy(self)
        twin.hands = [hand.copy() for hand in self.hands]
        for name in ("stock", "pile", "events", "log", "drawn", "_shuffler"):
            setattr(twin, name, copy.copy(getattr(self, name)))
        return twin

    def _reshuffle(self) -> None:
        # Sorted first, so that the new stock does not depend on the order of the pile.
        cards = sorted(card.held for card in self.pile[:-1])
        del self.pile[:-1]
        self.events.append(Event("reshuffle", cards=tuple(cards)))
        self._shuffler.shuffle(cards)
        self.log.append(Shuffle(tuple(cards)))
        self.stock = deque(cards)
