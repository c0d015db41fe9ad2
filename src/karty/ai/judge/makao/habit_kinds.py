"""This module lists the bad habits that lose games of Makao and its related games.

The habits refer to what cards do, and not to their ranks, so they apply under any rules.
"""

from typing import NamedTuple

from karty.ai.judge.habits import HabitKind
from karty.makao.cards.card import Card

NEARLY_OUT = 2
"""The most cards with which a rival counts as nearly out."""

KEEPS_SAME_RANK = HabitKind(
    "keeps_same_rank",
    "keeps back cards of the same rank",
    "Play the rest of the rank in the same turn.",
    "sheds_more",
)
STOPS_STAIRS = HabitKind(
    "stops_stairs",
    "stops a run that could go on",
    "Add the next card of the suit too.",
    "sheds_more",
)
EMPTIES_RANK = HabitKind(
    "empties_rank",
    "plays more cards at once than is good for it",
    "Keep one back if it leaves a better suit on top, or a way to fit later.",
    "keeps",
)
WRONG_TOP = HabitKind(
    "wrong_top",
    "plays the cards of a rank in the wrong order",
    "End on the suit that you hold most of.",
    "longer_suit",
)
WRONG_SUIT = HabitKind(
    "wrong_suit",
    "leaves on top a suit that it is short of",
    "Of two cards that fit, play the one whose suit you hold more of.",
    "longer_suit",
)
SHORT_RANK = HabitKind(
    "short_rank",
    "plays a rank that it holds fewer of",
    "Start with the rank that lets the most cards go.",
    "longer_rank",
)
LONG_RANK = HabitKind(
    "long_rank",
    "plays a set of one rank before a lone card",
    "Of two like cards, play the lone one first: a set fits in more ways, and leaves in one turn.",
    "keeps_set",
)
TAKES_PENALTY = HabitKind(
    "takes_penalty",
    "takes a penalty that it could pass on",
    "Answer a penalty when you can.",
    "answers",
)
ANSWERS_ALWAYS = HabitKind(
    "answers_always",
    "answers an attack that is better taken",
    "With five cards or more, accept a wait of one turn, unless a rival is nearly out.",
    "keeps",
)
PASSES = HabitKind(
    "passes", "passes although a card fits", "Play a card whenever one fits.", "sheds"
)
NEVER_DRAWS = HabitKind(
    "never_draws",
    "plays a card when drawing is better",
    "No simple rule says when. With a rival nearly out, try your first card and a pass in 500 "
    "games of play_out each, and pass if that wins more.",
    "keeps",
)
KEEPS_DRAWN = HabitKind(
    "keeps_drawn", "keeps a drawn card that fits", "Let play_drawn return True.", "sheds"
)
OPENS_FOR_RIVAL = HabitKind(
    "opens_for_rival",
    "lets a rival who is nearly out play any card",
    f"With the next player down to {NEARLY_OUT} cards, do not play a card that anything goes on "
    "(card.takes_anything), unless it is your last.",
    "rival_nearly_out",
)
SPARES_RIVAL = HabitKind(
    "spares_rival",
    "does not attack a rival who is nearly out",
    f"With the next player down to {NEARLY_OUT} cards, make them draw or lose a turn.",
    "rival_nearly_out",
)
WRONG_RANK_DEMAND = HabitKind(
    "wrong_rank_demand",
    "demands the wrong rank",
    "In ask_rank, name a rank that you hold, ideally one that the rivals lack.",
    "holds_rank",
)
WRONG_SUIT_DEMAND = HabitKind(
    "wrong_suit_demand",
    "demands the wrong suit",
    "In ask_suit, name a suit that you can follow, ideally one that the rivals lack.",
    "holds_suit",
)
WRONG_JOKER = HabitKind(
    "wrong_joker",
    "names a joker badly",
    "In name_joker, choose an attack, or a card that the rest of your hand can follow.",
    "names_joker",
)


class CardRole(NamedTuple):
    """A `CardRole` is a kind of special card, such as jokers or battle cards."""

    name: str
    cards: str
    """The words for such cards in a sentence of advice."""
    test: str
    """The Python expression with which a strategy recognises such a card."""
    reason_to_play: str = "keeps"
    """The reason for playing such a card. By default it is only that another card is kept."""
    reason_to_keep: str = "keeps"

    def spending_habit(self) -> HabitKind:
        """Return the habit of playing such cards although another card fits."""
        return HabitKind(
            f"spends_{self.name}",
            f"spends {self.cards} too soon",
            f"Keep such a card ({self.test}) for as long as another fits.",
            self.reason_to_keep,
        )

    def wasting_habit(self) -> HabitKind:
        """Return the habit of playing such cards when it is better to play nothing."""
        return HabitKind(
            f"wastes_{self.name}",
            f"plays {self.cards} when drawing is better",
            f"With six cards or more, draw rather than play such a card ({self.test}), unless the "
            "next player has one card.",
            self.reason_to_keep,
        )

    def piling_habit(self) -> HabitKind:
        """Return the habit of playing several such cards in one turn."""
        return HabitKind(
            f"piles_{self.name}",
            f"plays several {self.cards} at once",
            f"Play one such card ({self.test}) a turn, unless they are your last.",
            self.reason_to_keep,
        )

    def hoarding_habit(self) -> HabitKind:
        """Return the habit of holding such cards back for too long."""
        return HabitKind(
            f"hoards_{self.name}",
            f"holds {self.cards} back for too long",
            f"Play such a card ({self.test}) sooner.",
            self.reason_to_play,
        )


_JOKER = CardRole("jokers", "jokers", "card.is_joker", reason_to_keep="keeps_joker")
_WILD = CardRole("wild_cards", "cards that go on anything", "card.goes_on_anything")
_BATTLE = CardRole("battle_cards", "battle cards", "card.is_battle", "makes_draw")
_DELAY = CardRole(
    "waits", "cards that cost a rival a turn", "card.effect.wait or card.effect.skip", "delays"
)
_RANK_DEMAND = CardRole(
    "rank_demands", "cards that demand a rank", "card.asks_rank", "demands_rank"
)
_SUIT_DEMAND = CardRole(
    "suit_demands", "cards that demand a suit", "card.asks_suit", "demands_suit"
)
_SHIELD = CardRole("shields", "cards that cancel a penalty", "card.effect.cancels")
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
