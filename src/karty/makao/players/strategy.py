"""A strategy makes a player's choices. Every bot, and every user's strategy, derives from it."""

from collections.abc import Sequence

from karty.core.cards import SUITS, Rank, Suit
from karty.core.hooks import missing_hook
from karty.makao.cards.card import Card
from karty.makao.cards.effect import Effect
from karty.makao.players.lazy_view import HasView


class Strategy(HasView):
    """A `Strategy` is a way of playing. A subclass must write `best_move`, and may write the rest.

    During a game, `self.view` holds all that this seat may know.

    >>> class FirstFit(Strategy):
    ...     def best_move(self, cards, effect, top):
    ...         return [card for card in cards if card.can_follow(top, effect)][:1]
    >>> FirstFit().best_move([Card.parse("9C"), Card.parse("7H")], Effect(), Card.parse("5H"))
    [7H]
    """

    def best_move(
        self, cards: list[Card], effect: Effect, top: Card
    ) -> "Sequence[Card] | Card | Strategy":
        """Return the cards to play from the hand, in order, or `[]` to pass.

        To let another strategy take the whole turn, with its demand and drawn card, return it.
        """
        raise missing_hook(self, "best_move")

    def ask_rank(self, cards: list[Card]) -> Rank | None:
        """Return the rank to demand with a jack: by default, the commonest ordinary one in hand."""
        ranks = [card.rank for card in cards]
        held = [rank for rank in cards[0].rules.ordinary_ranks if rank in ranks] if cards else []
        return max(held, key=ranks.count, default=None)

    def ask_suit(self, cards: list[Card]) -> Suit:
        """Return the suit to demand with an ace: by default, the commonest one in hand."""
        return max(SUITS, key=[card.suit for card in cards].count)

    def play_drawn(self, card: Card, effect: Effect, top: Card) -> bool | Card:
        """Return whether to play the card just drawn, which fits. A named joker also means yes."""
        return True

    def name_joker(self, choices: list[Card]) -> Card:
        """Return the card to play a joker as: by default, the one that hits hardest."""
        return max(choices, key=lambda card: (card.effect.draw, card.effect.wait))

    def start_game(self) -> None:
        """Get ready for a new game. This is the place to forget the last one."""

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"
