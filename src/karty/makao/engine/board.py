"""The board knows where every card is. Only it deals, draws, plays and reshuffles cards."""

import copy
from collections import deque

from karty.core.match import LogEntry, Shuffle
from karty.core.streams import Shuffler
from karty.makao.cards.card import Card
from karty.makao.cards.pack import Pack
from karty.makao.engine.events import Event


class Board:
    """A `Board` holds the hands, the stock and the pile, and notes what happens to them."""

    def __init__(
        self,
        pack: Pack,
        shuffler: Shuffler,
        hands: list[list[Card]],
        stock: list[Card],
        pile: list[Card],
    ) -> None:
        """Lay out these hands, stock and pile, with an empty history.

        `stock` has its next card first, and `pile` has its top card last. `shuffler` shuffles the
        pile into a new stock when one is needed.
        """
        self.pack = pack
        """The cards that exist under these rules, wherever they lie."""
        self.hands = hands
        self.stock = deque(stock)
        """The face-down cards to draw from, with the next card first."""
        self.pile = pile
        """The played cards, from the bottom to the top card."""
        self.events: list[Event] = []
        """The public history, which every seat may see."""
        self.log: list[LogEntry] = []
        """Every action and every shuffle, from which the game can be replayed."""
        self.drawn: dict[int, list[Card]] = {}
        """The cards of each draw, by the index of that draw in `events`."""
        self.shuffler = shuffler

    @classmethod
    def deal(cls, pack: Pack, seats: int, shuffler: Shuffler) -> "Board":
        """Shuffle, deal the hands, and turn cards up until one can start the pile.

        Each seat gets its cards at one go. The cards that could not start the pile go under the
        stock. If no card can start it, the deal is made again.
        """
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
        """Return the top card of the pile."""
        return self.pile[-1]

    @property
    def can_draw(self) -> bool:
        """Return whether a card can be drawn, from the stock or after reshuffling the pile."""
        return bool(self.stock) or len(self.pile) > 1

    def play(self, seat: int, card: Card) -> None:
        """Move a card from this seat's hand to the top of the pile."""
        self.hands[seat].remove(card.held)
        self.pile.append(card)
        self.events.append(Event("play", seat, (card,)))

    def draw(self, seat: int, count: int) -> list[Card]:
        """Give this seat `count` cards, or as many as there are, and return them."""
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
        """Reshuffle the pile into an empty stock, if the rules say to do that at once."""
        if not self.stock and self.can_draw and self.pack.rules.reshuffle == "at-once":
            self._reshuffle()

    def copy(self) -> "Board":
        """Return a board that can be played on without changing this one."""
        duplicate = copy.copy(self)
        duplicate.hands = [hand.copy() for hand in self.hands]
        for name in ("stock", "pile", "events", "log", "drawn", "shuffler"):
            setattr(duplicate, name, copy.copy(getattr(self, name)))
        return duplicate

    def _reshuffle(self) -> None:
        """Shuffle all of the pile but its top card, and make those cards the stock."""
        # The cards are sorted first, so that the new stock does not depend on the pile's order.
        cards = sorted(self.pack.by_code[card.held.code] for card in self.pile[:-1])
        del self.pile[:-1]
        self.events.append(Event("reshuffle", cards=tuple(cards)))
        self.shuffler.shuffle(cards)
        self.log.append(Shuffle(tuple(cards)))
        self.stock = deque(cards)
