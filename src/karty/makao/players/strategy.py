"""The base of every Makao strategy."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from karty.core.cards import SUITS, Rank, Suit
from karty.core.errors import KartyError, missing_hook
from karty.makao.cards.card import Card
from karty.makao.cards.effect import Effect
from karty.makao.engine.view import View
from karty.makao.rules import ORDINARY_RANKS


class NoViewError(KartyError, AttributeError):
    """Also an AttributeError, so that `hasattr(self, "view")` tells whether there is a game."""


class _NoView:
    def __get__(self, strategy: object, owner: type) -> View:
        raise NoViewError(
            f"{owner.__name__} has no view, since it is not in a Game. "
            "In a test, set one: strategy.view = state.view(0)."
        )


class Strategy:
    """A way of playing. Only `best_move` must be written."""

    if TYPE_CHECKING:
        view: View
        """All that this seat may know; a game sets it before each question."""
    else:
        view = _NoView()

    def best_move(self, cards: list[Card], effect: Effect, top: Card) -> Sequence[Card] | Card:
        """The cards to play from `cards`, in order; `[]` passes."""
        raise missing_hook(self, "best_move")

    def ask_rank(self, cards: list[Card]) -> Rank | None:
        """The demand after a jack, with `cards` left. By default, the commonest that it may be."""
        held = dict.fromkeys(ORDINARY_RANKS, 0)
        for card in cards:
            if card.rank in held:
                held[card.rank] += 1
        return max(held, key=held.__getitem__) if any(held.values()) else None

    def ask_suit(self, cards: list[Card]) -> Suit:
        """The demand after an ace, with `cards` left. By default, their commonest suit."""
        return max(SUITS, key=[card.suit for card in cards].count)

    def play_drawn(self, card: Card, effect: Effect, top: Card) -> bool | Card:
        """Whether to play the card just drawn, which fits. A named joker also means yes."""
        return True

    def name_joker(self, choices: list[Card]) -> Card:
        """Which of the `choices` to play an unnamed joker as. By default, the hardest hitter."""
        return max(choices, key=lambda card: (card.effect.draw, card.effect.wait))

    def start_game(self) -> None:
        """Called before each game: the place to forget the last one."""

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"
