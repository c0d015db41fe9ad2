"""This module defines the dealer, who looks after the deck but does not play."""

from karty.core.errors import InputError
from karty.core.streams import GameStreams, Shuffler, seed_or_fresh
from karty.twentyone.cards import Card, Deck, full_deck
from karty.twentyone.polish import polish_names
from karty.twentyone.rules import OCZKO, Rules


@polish_names(
    shuffle="tasuj", deal="daj_kartę", collect="zbierz", deck="talia", cards_left="liczba_kart"
)
class Dealer:
    """A `Dealer` shuffles one deck of 52 cards, deals them one by one, and collects them again.

    >>> dealer = Dealer()
    >>> dealer.deal(), dealer.cards_left
    (2H, 51)
    >>> dealer.shuffle(seed=1)
    >>> dealer.cards_left
    52
    """

    def __init__(self, rules: Rules = OCZKO) -> None:
        """Set up a dealer with a full, unshuffled deck, whose cards count as these rules say."""
        self._full_deck = full_deck(rules)
        self.collect()

    @property
    def deck(self) -> Deck:
        """Return a copy of the cards not yet dealt, with the next card to be dealt first."""
        return Deck(self._cards[self._dealt :])

    @property
    def cards_left(self) -> int:
        return len(self._cards) - self._dealt

    def shuffle(self, seed: int | None = None) -> None:
        """Collect the cards and shuffle them. The same `seed` always gives the same order."""
        self.shuffle_with(GameStreams(seed_or_fresh(seed)).dealing())

    def shuffle_with(self, shuffler: Shuffler) -> tuple[Card, ...]:
        """Collect the cards, let `shuffler` shuffle them, and return their new order."""
        self.collect()
        shuffler.shuffle(self._cards)
        return tuple(self._cards)

    def deal(self) -> Card:
        """Take the next card from the deck and return it. An empty deck raises `InputError`."""
        if self._dealt == len(self._cards):
            raise InputError("The deck is empty: collect the cards before dealing again.")
        self._dealt += 1
        return self._cards[self._dealt - 1]

    def collect(self) -> None:
        """Restore the full, unshuffled deck, so that no round depends on the one before."""
        self._cards = list(self._full_deck)
        self._dealt = 0
