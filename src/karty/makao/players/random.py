"""The random bot is the baseline against which all other strategies are measured."""

from karty.core.cards import SUITS, Rank, Suit
from karty.core.streams import GameStreams, Stream, seed_or_fresh
from karty.makao.cards.card import Card
from karty.makao.cards.effect import Effect
from karty.makao.engine.legality import distinct_plays, may_stop
from karty.makao.engine.turn import DRAWN
from karty.makao.players.strategy import Strategy
from karty.makao.rules import DEFAULT_RULES


class RandomStrategy(Strategy):
    """Picks uniformly among the legal actions, and passes only when it must.

    >>> hand = [Card.parse("9C"), Card.parse("7H")]
    >>> RandomStrategy().best_move(hand, Effect(), Card.parse("5H"))
    [7H]
    """

    def best_move(self, cards: list[Card], effect: Effect, top: Card) -> list[Card]:
        """Return a random legal move, choosing one card at a time."""
        choices, hand = distinct_plays(cards, effect, top), list(cards)
        played: list[Card] = []
        while choices:
            may_decline = may_stop(played) if played else self._may_play_nothing()
            card = self._rng().choice([*choices, None] if may_decline else choices)
            if card is None:
                break
            played.append(card)
            hand.remove(card.held)
            choices = distinct_plays(hand, effect, top, played)
        return played

    def play_drawn(self, card: Card, effect: Effect, top: Card) -> bool | Card:
        """Choose at random between keeping the drawn card and each way of playing it."""
        chosen = self._rng().choice([*distinct_plays([card], effect, top), None])
        return chosen is not None and (chosen if card.is_joker else True)

    def ask_rank(self, cards: list[Card]) -> Rank | None:
        """Return a random one of the ranks that may be demanded, or None to demand nothing."""
        rules = self.view.rules if hasattr(self, "view") else DEFAULT_RULES
        return self._rng().choice(rules.demandable_ranks)

    def ask_suit(self, cards: list[Card]) -> Suit:
        """Return a random suit to demand."""
        return self._rng().choice(SUITS)

    def _may_play_nothing(self) -> bool:
        """Return whether playing no card is among the choices, even though a card fits.

        It is after the last draw that a turn allows, since playing nothing is then `end`, not a
        pass.
        """
        return hasattr(self, "view") and self.view.phase is DRAWN

    def _rng(self) -> Stream:
        """Return the seat's random stream, or a fresh one outside a game."""
        try:
            return self.view.rng
        except AttributeError:
            return GameStreams(seed_or_fresh(None)).seat(0)


class AnyActionStrategy(RandomStrategy):
    """This random bot may also pass by choice, as other engines' do. Benchmarks compare with it."""

    def _may_play_nothing(self) -> bool:
        """Return True, since this bot may pass even when a card fits."""
        return True
