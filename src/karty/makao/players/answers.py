"""A strategy may return anything, so these functions check and tidy each kind of answer."""

from collections.abc import Sequence
from contextlib import suppress

from karty.core.cards import Rank, Suit
from karty.core.errors import NotationError
from karty.core.hooks import wrong_answer
from karty.core.notation import parse_rank, parse_suit
from karty.makao.cards.card import Card
from karty.makao.cards.effect import Demand
from karty.makao.engine.actions import Action, parse_action

_CARDS = "a list of cards from the hand ([] passes)"


def as_cards(answer: object) -> Sequence[Card]:
    """Return the answer of `best_move` as a sequence of cards, or raise an error."""
    cards = [answer] if isinstance(answer, Card) else answer
    if not isinstance(cards, (list, tuple)):
        raise wrong_answer("best_move", answer, _CARDS)
    for card in cards:
        if not isinstance(card, Card):
            raise wrong_answer("best_move", answer, _CARDS)
    return cards


def as_action(answer: object) -> Action:
    """Return the answer of `choose` as an action, which may yet be illegal, or raise an error."""
    if isinstance(answer, str | Card):
        with suppress(NotationError):
            return parse_action(answer)
    raise wrong_answer("choose", answer, "one of view.legal_actions()")


def as_demanded_rank(answer: object, allowed: Sequence[Demand]) -> Rank | None:
    """Return the answer of `ask_rank` as one of the allowed demands, or raise an error."""
    with suppress(NotationError):
        rank = answer if answer is None or type(answer) is Rank else parse_rank(str(answer))
        if rank in allowed:
            return rank
    ranks = ", ".join(filter(None, allowed))
    raise wrong_answer("ask_rank", answer, f"None or one of {ranks}" if ranks else "None")


def as_demanded_suit(answer: object) -> Suit:
    """Return the answer of `ask_suit` as a suit, or raise an error."""
    if isinstance(answer, Suit):
        return answer
    with suppress(NotationError):
        return parse_suit(str(answer))
    raise wrong_answer("ask_suit", answer, "a suit")


def as_name_for_joker(answer: object) -> Card:
    """Return the answer of `name_joker` as a card with a rank, or raise an error."""
    if not isinstance(answer, Card) or answer.rank is None:
        raise wrong_answer("name_joker", answer, "one of the choices")
    return answer
