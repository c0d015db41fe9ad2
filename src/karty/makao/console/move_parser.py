"""Reading a move as a person types it: `7h 7s`, `2 3`, `W kier 9`, `as pik żądam karo makao`."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from karty.core.errors import IllegalMoveError, NotationError, quoted
from karty.core.notation import parse_rank, scan_card
from karty.makao.cards.card import Card
from karty.makao.cards.pack import pack_for
from karty.makao.engine.actions import ASKS, Ask, parse_demand
from karty.makao.engine.refusals import wrong_demand
from karty.makao.engine.view import View
from karty.text.words import refusal

_MAKAO = re.compile(r"\b(?:po makale|makao|macao|makau)\b!*")
_DEMAND_MARK = re.compile(r"(?:\b(?:ask|demand|zadam)\b *:?|[>:])")
_POLISH_ACE = re.compile(r"\bas (?:kier|karo|trefl|pik)$")


class TypedMove(NamedTuple):
    cards: list[Card]
    """A joker among them may still lack its name."""
    demand: str | None
    """As typed: what `d` means depends on the last card."""


def numbered_hand(view: View) -> list[Card]:
    """The hand as screens show it; a card's number is its place here, from 1."""
    return sorted(view.hand)


def split_makao(text: str) -> tuple[str, bool]:
    """The rest of a tidied line, and whether "makao" was said in it."""
    rest, said = _MAKAO.subn(" ", text)
    return " ".join(rest.split()), bool(said)


def read_move(text: str, view: View) -> TypedMove:
    """The cards and the demand of a tidied line. Whether they are legal is not judged here."""
    cards, *marked = _DEMAND_MARK.split(text, maxsplit=1)
    if marked:
        return TypedMove(_read_cards(cards.strip(), view), marked[0].strip())
    with_demand = _last_word_as_demand(text, view)
    if with_demand is None:
        return TypedMove(_read_cards(text, view), None)
    try:
        only_cards = _read_cards(text, view)
    except IllegalMoveError:
        return with_demand
    if not _could_be_meant(only_cards, view):
        return with_demand
    if _could_be_meant(with_demand.cards, view):
        raise _ambiguous(only_cards, with_demand)
    return TypedMove(only_cards, None)


def read_demand(text: str, card: Card) -> Ask:
    """What is demanded with `card`. `d` is the Polish queen for a jack, diamonds for an ace."""
    text = _DEMAND_MARK.sub("", text).strip()
    with suppress(NotationError):
        if None in card.demands:
            return ASKS[parse_rank(text)]
    try:
        return ASKS[parse_demand("none" if text in ("-", "niczego") else text)]
    except NotationError:
        raise wrong_demand(card) from None


def _read_cards(text: str, view: View) -> list[Card]:
    hand, pack = numbered_hand(view), pack_for(view.rules)
    cards, numbers, position = [], set(), 0
    while position < len(text):
        if scanned := scan_card(text, position):
            cards.append(pack.named(scanned[0]))
            position = scanned[1]
            continue
        word = text[position:].partition(" ")[0]
        position += len(word) + 1
        if not (word.isascii() and word.isdigit()):
            raise refusal("makao.typed.not_a_card", text=quoted(word))
        if not 1 <= int(word) <= len(hand):
            raise refusal("makao.typed.no_such_number", text=quoted(int(word)), count=len(hand))
        if int(word) in numbers:
            raise refusal("makao.typed.number_twice", number=int(word))
        numbers.add(int(word))
        cards.append(hand[int(word) - 1])
    return cards


def _last_word_as_demand(text: str, view: View) -> TypedMove | None:
    before, _, word = text.rpartition(" ")
    if not before or _POLISH_ACE.search(text):  # "as kier" is one card, never A♠ and hearts.
        return None
    try:
        cards = _read_cards(before, view)
        read_demand(word, cards[-1])
    except IllegalMoveError:
        return None
    return TypedMove(cards, word) if cards[-1].demands else None


def _could_be_meant(cards: Sequence[Card], view: View) -> bool:
    return all(card.held in view.hand for card in cards) and all(
        card.can_join(before) or before.rank is None for before, card in pairwise(cards)
    )


def _ambiguous(cards: Sequence[Card], other: TypedMove) -> IllegalMoveError:
    assert other.demand is not None
    demand = read_demand(other.demand, other.cards[-1])
    first, second = (" ".join(map(str, each)) for each in (cards, [*other.cards, demand]))
    return refusal("makao.typed.ambiguous", first=first, second=second)
