"""The base of every Makao strategy."""

from collections.abc import Callable, Sequence
from inspect import getattr_static
from typing import TYPE_CHECKING

from karty.core.cards import SUITS, Rank, Suit
from karty.core.errors import KartyError, missing_hook
from karty.makao.cards.card import Card
from karty.makao.cards.effect import Effect
from karty.makao.engine.view import View


class NoViewError(KartyError, AttributeError):
    """Also an AttributeError, so that `hasattr(self, "view")` tells whether there is a game."""


VIEW_SOURCES: dict[int, Callable[[], View | None]] = {}
"""By the `id` of each strategy at a compiled table: what gives its view, between games None."""


class _ViewOnDemand:
    """Stands behind `Strategy.view`, and is reached only while no view has been set."""

    def __get__(self, strategy: "Strategy | None", owner: type) -> View:
        source = VIEW_SOURCES.get(id(strategy))
        if strategy is None or source is None or (view := source()) is None:
            raise NoViewError(
                f"{owner.__name__} has no view, since it is not in a Game. "
                "In a test, set one: strategy.view = state.view(0)."
            )
        show(strategy, view)
        return view


class Strategy:
    """A way of playing. Only `best_move` must be written.

    >>> class FirstFit(Strategy):
    ...     def best_move(self, cards, effect, top):
    ...         return [card for card in cards if card.can_follow(top, effect)][:1]
    >>> FirstFit().best_move([Card.parse("9C"), Card.parse("7H")], Effect(), Card.parse("5H"))
    [7H]
    """

    if TYPE_CHECKING:
        view: View
        """All that this seat may know at this question."""
    else:
        view = _ViewOnDemand()

    def best_move(
        self, cards: list[Card], effect: Effect, top: Card
    ) -> "Sequence[Card] | Card | Strategy":
        """The cards to play from `cards`, in order; `[]` passes.

        To hand the whole turn to another strategy, with its demand and its drawn card, return it.
        """
        raise missing_hook(self, "best_move")

    def ask_rank(self, cards: list[Card]) -> Rank | None:
        """The rank to demand, with `cards` left. By default, their commonest ordinary one."""
        ranks = [card.rank for card in cards]
        held = [rank for rank in cards[0].rules.ordinary_ranks if rank in ranks] if cards else []
        return max(held, key=ranks.count, default=None)

    def ask_suit(self, cards: list[Card]) -> Suit:
        """The suit to demand, with `cards` left. By default, their commonest suit."""
        return max(SUITS, key=[card.suit for card in cards].count)

    def play_drawn(self, card: Card, effect: Effect, top: Card) -> bool | Card:
        """Whether to play the card just drawn, which fits. A named joker also means yes."""
        return True

    def name_joker(self, choices: list[Card]) -> Card:
        """Which of the `choices` to play an unnamed joker as. By default, the hardest hitter."""
        return max(choices, key=lambda card: (card.effect.draw, card.effect.wait))

    def start_game(self) -> None:
        """Called before each game: the place to forget the last one."""

    def __getstate__(self) -> object:
        """A copy keeps the view of its moment, also if that has not been read yet."""
        hasattr(self, "view")
        return super().__getstate__()

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"


def show(strategy: Strategy, view: View) -> None:
    """Set a strategy's view, also if it is a frozen dataclass, which would refuse `setattr`."""
    vars(strategy)["view"] = view


def makes_view_on_demand(strategy: Strategy) -> bool:
    """Not so if its class has a `view` of its own, which hides the one of `Strategy`."""
    return isinstance(getattr_static(type(strategy), "view"), _ViewOnDemand)
