"""This module names the bad habits that lose games of Makao and its related games.

The habits refer to what cards do, and not to their ranks, so they apply under any rules.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from karty.ai.judge.habits import HabitKind, as_code
from karty.core.match import Estimate
from karty.makao.cards.card import Card
from karty.makao.cards.pack import pack_for
from karty.makao.engine.actions import Play, parse_action
from karty.makao.engine.state import State
from karty.makao.engine.turn import DEMAND, DRAWN, FURTHER, START
from karty.makao.engine.view import View
from karty.makao.rules import DEFAULT_RULES

_NEARLY_OUT = 2
"""The most cards with which a rival counts as nearly out."""

KEEPS_SAME_RANK = HabitKind(
    "keeps_same_rank",
    "keeps back cards of the same rank",
    "Play the rest of the rank in the same turn.",
)
STOPS_STAIRS = HabitKind(
    "stops_stairs", "stops a run that could go on", "Add the next card of the suit too."
)
EMPTIES_RANK = HabitKind(
    "empties_rank",
    "plays more cards at once than is good for it",
    "Keep one back if it leaves a better suit on top, or a way to fit later.",
)
WRONG_TOP = HabitKind(
    "wrong_top",
    "plays the cards of a rank in the wrong order",
    "End on the suit that you hold most of.",
)
WRONG_SUIT = HabitKind(
    "wrong_suit",
    "leaves on top a suit that it is short of",
    "Of two cards that fit, play the one whose suit you hold more of.",
)
SHORT_RANK = HabitKind(
    "short_rank",
    "plays a rank that it holds fewer of",
    "Start with the rank that lets the most cards go.",
)
LONG_RANK = HabitKind(
    "long_rank",
    "plays a set of one rank before a lone card",
    "Of two like cards, play the lone one first: a set fits in more ways, and leaves in one turn.",
)
TAKES_PENALTY = HabitKind(
    "takes_penalty", "takes a penalty that it could pass on", "Answer a penalty when you can."
)
PASSES = HabitKind("passes", "passes although a card fits", "Play a card whenever one fits.")
KEEPS_DRAWN = HabitKind(
    "keeps_drawn", "keeps a drawn card that fits", "Let play_drawn return True."
)
SPARES_RIVAL = HabitKind(
    "spares_rival",
    "does not attack a rival who is nearly out",
    f"With a rival down to {_NEARLY_OUT} cards, play a card that makes it draw or lose a turn.",
)
WRONG_RANK_DEMAND = HabitKind(
    "wrong_rank_demand",
    "demands the wrong rank",
    "In ask_rank, name a rank that you hold, ideally one that the rivals lack.",
)
WRONG_SUIT_DEMAND = HabitKind(
    "wrong_suit_demand",
    "demands the wrong suit",
    "In ask_suit, name a suit that you can follow, ideally one that the rivals lack.",
)
WRONG_JOKER = HabitKind(
    "wrong_joker",
    "names a joker badly",
    "In name_joker, choose an attack, or a card that the rest of your hand can follow.",
)


class _CardRole(NamedTuple):
    """A `_CardRole` is a kind of special card, such as jokers or battle cards."""

    name: str
    cards: str
    """The words for such cards in a sentence of advice."""
    test: str
    """The Python expression with which a strategy recognises such a card."""

    def spending_habit(self) -> HabitKind:
        """Return the habit of playing such cards too soon."""
        return HabitKind(
            f"spends_{self.name}",
            f"spends {self.cards} too soon",
            f"Keep such a card ({self.test}) for as long as another fits.",
        )

    def hoarding_habit(self) -> HabitKind:
        """Return the habit of holding such cards back for too long."""
        return HabitKind(
            f"hoards_{self.name}",
            f"holds {self.cards} back for too long",
            f"Play such a card ({self.test}) sooner.",
        )


_JOKER = _CardRole("jokers", "jokers", "card.is_joker")
_WILD = _CardRole("wild_cards", "cards that go on anything", "card.goes_on_anything")
_BATTLE = _CardRole("battle_cards", "battle cards", "card.is_battle")
_DELAY = _CardRole(
    "waits", "cards that cost a rival a turn", "card.effect.wait or card.effect.skip"
)
_RANK_DEMAND = _CardRole("rank_demands", "cards that demand a rank", "card.asks_rank")
_SUIT_DEMAND = _CardRole("suit_demands", "cards that demand a suit", "card.asks_suit")
_SHIELD = _CardRole("shields", "cards that cancel a penalty", "card.effect.cancels")


class MakaoHabitNamer:
    """A `MakaoHabitNamer` sorts a Makao player's mistakes into habits, for the coach."""

    def kind(self, view: View, played: str, better: Estimate) -> HabitKind | None:
        """Return the habit shown by choosing `played` over `better`, or None if it has no name."""
        if view.phase is DEMAND:
            return WRONG_RANK_DEMAND if view.top.asks_rank else WRONG_SUIT_DEMAND
        card, other = _card_of_action(view, played), _card_of_action(view, better.action)
        if card is None:
            return None if other is None else _habit_of_not_playing(view, other)
        if other is None:
            return _habit_of_playing(view, card)
        return _habit_of_wrong_card(view, card, other)

    def continues_move(self, view: View) -> bool:
        """Return whether the seat is in the middle of a move, adding a card or making a demand."""
        return view.phase in (FURTHER, DEMAND)

    def can_rebuild_from(self, view: View) -> bool:
        """Return whether the turn has only just begun, so that `code_for_view` can start here."""
        return view.phase is START and not view.draws

    def code_for_view(self, start: State, since: Sequence[str], match: State) -> str:
        """Return a line of Python that rebuilds the `view` of the seat on turn in `match`."""
        names, effect = ["State"], start.effect
        effect.reverses = start.view(start.seat).direction < 0
        arguments = [str([_cards_as_text(hand) for hand in start.hands]), repr(str(start.top))]
        # The cards drawn since `start` go on top of the stock, as it may have been reshuffled.
        drawn = match.hands[start.seat][len(start.hands[start.seat]) :]
        arguments += repr(_cards_as_text([*drawn, *match.stock])), f"seat={start.seat}"
        if start.rules != DEFAULT_RULES:
            names.append("Rules")
            arguments.append(f"rules={as_code(start.rules)}")
        if effect:
            names.append("Effect")
            arguments.append(f"effect={as_code(effect)}")
        if any(start.waits):
            arguments.append(f"waits={start.waits}")
        steps = "".join(f"state.apply({str(action)!r}); " for action in since)
        return (
            f"from karty.makao import {', '.join(sorted(names))}; "
            f"state = State.from_position({', '.join(arguments)}); "
            f"{steps}view = state.view({start.seat})"
        )


def _habit_of_not_playing(view: View, better: Card) -> HabitKind:
    """Return the habit shown by passing or ending the move instead of playing the card `better`."""
    if view.phase is FURTHER:
        return KEEPS_SAME_RANK if better.rank is view.top.rank else STOPS_STAIRS
    if view.phase is DRAWN:
        return KEEPS_DRAWN
    return TAKES_PENALTY if view.effect.draw or view.effect.wait else PASSES


def _habit_of_playing(view: View, card: Card) -> HabitKind | None:
    """Return the habit shown by playing `card` when playing nothing was better, or None."""
    if view.phase in (START, DRAWN):
        # Drawing by choice pays off only for a player as good as the network, so it is not advised.
        return None
    role = _role(card)
    if role is None:
        return EMPTIES_RANK
    return HabitKind(
        f"piles_{role.name}",
        f"plays several {role.cards} at once",
        f"Play one such card ({role.test}) a turn, unless they are your last.",
    )


def _habit_of_wrong_card(view: View, card: Card, better: Card) -> HabitKind | None:
    """Return the habit shown by playing `card` instead of `better`, or None if it has no name."""
    if card.is_joker and better.is_joker:
        return WRONG_JOKER
    role, better_role = _role(card), _role(better)
    if role is better_role:
        return _habit_within_role(view, card, better)
    is_urgent = any(
        0 < size <= _NEARLY_OUT for seat, size in enumerate(view.hand_sizes) if seat != view.seat
    )
    if is_urgent and _attacks(better) and not _attacks(card):
        return SPARES_RIVAL
    if role is not None:
        return role.spending_habit()
    return None if better_role is None else better_role.hoarding_habit()


def _habit_within_role(view: View, card: Card, better: Card) -> HabitKind | None:
    """Return the habit shown by playing `card` instead of `better`, which has the same role.

    Return None if neither their ranks nor their suits explain the mistake.
    """
    if card.rank is better.rank:
        return WRONG_TOP
    ranks, suits = [each.rank for each in view.hand], [each.suit for each in view.hand]
    more_of_rank = ranks.count(better.rank) - ranks.count(card.rank)
    if more_of_rank and view.rules.multiple != "single":
        return SHORT_RANK if more_of_rank > 0 else LONG_RANK
    return WRONG_SUIT if suits.count(better.suit) > suits.count(card.suit) else None


def _role(card: Card) -> _CardRole | None:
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


def _attacks(card: Card) -> bool:
    """Return whether the card makes a rival draw cards or lose a turn."""
    return card.is_battle or bool(card.effect.wait or card.effect.skip)


def _card_of_action(view: View, action: str) -> Card | None:
    """Return the card that `action` plays, or None if it plays no card."""
    step = parse_action(action)
    return pack_for(view.rules).by_code[step.code] if isinstance(step, Play) else None


def _cards_as_text(cards: Iterable[Card]) -> str:
    """Return the cards in notation, separated by spaces, as in "7H KS"."""
    return " ".join(map(str, cards))
