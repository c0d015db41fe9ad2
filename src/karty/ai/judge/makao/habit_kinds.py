"""This module lists the bad habits that lose games of Makao and its related games.

The habits refer to what cards do, and not to their ranks, so they apply under any rules. Their
words are in the catalogue `habit.toml`.
"""

from typing import NamedTuple

from karty.ai.judge.habits import HabitKind
from karty.makao.cards.card import Card

KEEPS_SAME_RANK = HabitKind("keeps_same_rank", "sheds_more")
STOPS_STAIRS = HabitKind("stops_stairs", "sheds_more")
EMPTIES_RANK = HabitKind("empties_rank", "keeps")
WRONG_TOP = HabitKind("wrong_top", "longer_suit")
WRONG_SUIT = HabitKind("wrong_suit", "longer_suit")
SHORT_RANK = HabitKind("short_rank", "longer_rank")
LONG_RANK = HabitKind("long_rank", "keeps_set")
TAKES_PENALTY = HabitKind("takes_penalty", "answers")
ANSWERS_ALWAYS = HabitKind("answers_always", "keeps")
PASSES = HabitKind("passes", "sheds")
NEVER_DRAWS = HabitKind("never_draws", "keeps")
KEEPS_DRAWN = HabitKind("keeps_drawn", "sheds")
OPENS_FOR_RIVAL = HabitKind("opens_for_rival", "rival_nearly_out")
SPARES_RIVAL = HabitKind("spares_rival", "rival_nearly_out")
WRONG_RANK_DEMAND = HabitKind("wrong_rank_demand", "holds_rank")
WRONG_SUIT_DEMAND = HabitKind("wrong_suit_demand", "holds_suit")
WRONG_JOKER = HabitKind("wrong_joker", "names_joker")


class CardRole(NamedTuple):
    """A `CardRole` is a kind of special card, such as jokers or battle cards."""

    name: str
    test: str
    """The Python expression with which a strategy recognises such a card."""
    reason_to_play: str = "keeps"
    """The reason for playing such a card. By default it is only that another card is kept."""
    reason_to_keep: str = "keeps"

    def spending_habit(self) -> HabitKind:
        """Return the habit of playing such cards although another card fits."""
        return HabitKind(f"spends_{self.name}", self.reason_to_keep, self.test)

    def wasting_habit(self) -> HabitKind:
        """Return the habit of playing such cards when it is better to play nothing."""
        return HabitKind(f"wastes_{self.name}", self.reason_to_keep, self.test)

    def piling_habit(self) -> HabitKind:
        """Return the habit of playing several such cards in one turn."""
        return HabitKind(f"piles_{self.name}", self.reason_to_keep, self.test)

    def hoarding_habit(self) -> HabitKind:
        """Return the habit of holding such cards back for too long."""
        return HabitKind(f"hoards_{self.name}", self.reason_to_play, self.test)


_JOKER = CardRole("jokers", "card.is_joker", reason_to_keep="keeps_joker")
_WILD = CardRole("wild_cards", "card.goes_on_anything")
_BATTLE = CardRole("battle_cards", "card.is_battle", "makes_draw")
_DELAY = CardRole("waits", "card.effect.wait or card.effect.skip", "delays")
_RANK_DEMAND = CardRole("rank_demands", "card.asks_rank", "demands_rank")
_SUIT_DEMAND = CardRole("suit_demands", "card.asks_suit", "demands_suit")
_SHIELD = CardRole("shields", "card.effect.cancels")
WORTH_A_DRAW = (_JOKER, _WILD, _DELAY)
"""The roles of the cards that are strong enough to keep even at the price of drawing."""


def role_of(card: Card) -> CardRole | None:
    """Return the card's strongest role, or None for an ordinary card."""
    effect = card.effect
    roles = {
        _JOKER: card.is_joker,
        _WILD: card.goes_on_anything,
        _BATTLE: card.is_battle,
        _DELAY: effect.wait or effect.skip,
        _RANK_DEMAND: card.asks_rank,
        _SUIT_DEMAND: card.asks_suit,
        _SHIELD: effect.cancels,
    }
    return next((role for role, has_it in roles.items() if has_it), None)
