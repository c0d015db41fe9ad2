"""This module reads a move as a person types it, in English or Polish.

Examples are `7h 7s`, `2 3` (the cards' numbers), `W kier 9` and `as pik żądam karo makao`. Each
line arrives in lower case and without accents, since `Dialogue` has tidied it.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from karty.core.cards import Rank
from karty.core.errors import IllegalMoveError, NotationError, quoted
from karty.core.notation import RANK_WORDS, parse_rank, scan_card
from karty.makao.cards.card import Card
from karty.makao.cards.joker import Joker
from karty.makao.cards.pack import pack_for
from karty.makao.console import phrases
from karty.makao.engine.actions import ASKS, Ask, parse_demand
from karty.makao.engine.refusals import wrong_demand
from karty.makao.engine.view import View
from karty.text.words import notation, refusal

_POLISH_ACE = re.compile(r"\bas (?!hearts|diamonds|clubs|spades)\w{3,}$")
"""The pattern of a line that ends in a Polish ace, such as "as kier"."""


class TypedMove(NamedTuple):
    """A `TypedMove` is the cards and the demand that a person typed, not yet checked."""

    cards: list[Card]
    """The cards in the order typed. A joker among them may still be unnamed."""
    demand: str | None
    """The demand as it was typed, since what `d` means depends on the last card."""


def numbered_hand(view: View) -> list[Card]:
    """Return the hand in the order that screens show. A card's number is its place, from 1."""
    return sorted(view.hand)


def split_call(text: str) -> tuple[str, bool]:
    """Return the line without "makao" or a similar call, and whether it held such a call."""
    rest, said = phrases.CALL.subn(" ", text)
    return " ".join(rest.split()), bool(said)


def read_move(text: str, view: View) -> TypedMove:
    """Return the cards and the demand in a typed line, without judging whether they are legal.

    A last word may be a card or a demand. The hand decides which, and if both readings are
    possible, an error asks the person to choose.
    """
    cards, *marked = phrases.DEMAND_MARK.split(phrases.NO_DEMAND.sub("ask none", text), 1)
    if marked:
        return TypedMove(_read_cards(cards.strip(), view), marked[0].strip())
    with_demand = _last_word_as_demand(text, view)
    if with_demand is None:
        return TypedMove(_read_cards(text, view), None)
    try:
        only_cards = _read_cards(text, view)
    except IllegalMoveError:
        return with_demand
    if _POLISH_ACE.search(text):  # "as kier" is one card, never A♠ and hearts.
        return TypedMove(only_cards, None)
    if not _could_be_meant(only_cards, view):
        return with_demand
    if _could_be_meant(with_demand.cards, view):
        raise _ambiguous(only_cards, with_demand)
    return TypedMove(only_cards, None)


def read_demand(text: str, card: Card) -> Ask:
    """Return the demand that the text makes with this card, or raise an error.

    `d` is the Polish queen if the card demands a rank, and diamonds if it demands a suit.
    """
    text = phrases.DEMAND_MARK.sub("", phrases.NO_DEMAND.sub("none", text)).strip()
    text = phrases.BEFORE_DEMAND.sub("", text)
    with suppress(NotationError):
        if card.asks_rank:
            return ASKS[parse_rank(text)]
    try:
        return ASKS[parse_demand("none" if text in ("-", "niczego") else text)]
    except NotationError:
        raise wrong_demand(card) from None


def _read_cards(text: str, view: View) -> list[Card]:
    """Return the cards that a text lists: by name, by rank alone, or by number in the hand."""
    hand = numbered_hand(view)
    cards, numbers, position = [], set(), 0
    while position < len(text):
        if scanned := _scan_named_joker(text, position, view) or _scan_card(text, position, view):
            card, position = scanned
            cards.append(card)
            continue
        word = text[position:].partition(" ")[0]
        position += len(word) + 1
        if word in phrases.FILLERS and position < len(text):
            continue
        if word in RANK_WORDS:
            cards.append(_only_card_of(RANK_WORDS[word], hand))
            continue
        if not (word.isascii() and word.isdigit()):
            raise refusal("makao.typed.not_a_card", text=quoted(word))
        if not 1 <= int(word) <= len(hand):
            raise refusal("makao.typed.no_such_number", text=quoted(int(word)), count=len(hand))
        if int(word) in numbers:
            raise refusal("makao.typed.number_twice", number=int(word))
        numbers.add(int(word))
        cards.append(hand[int(word) - 1])
    return cards


def _scan_card(text: str, position: int, view: View) -> tuple[Card, int] | None:
    """Return the card named at this position in the text and where the name ends, or None."""
    scanned = scan_card(text, position)
    return scanned and (pack_for(view.rules).named(scanned[0]), scanned[1])


def _scan_named_joker(text: str, position: int, view: View) -> tuple[Card, int] | None:
    """Return the named joker at this position in the text and where it ends, or None.

    Both `joker as 2S` and `joker 2S` name a joker, but `* 2S` is two cards.
    """
    start = phrases.JOKER_AS.match(text, position)
    if start is None:
        return None
    linked = _scan_card(text, start.end(), view) if start["link"] else None
    # In "joker as pik", "as" is the Polish ace.
    found = linked or _scan_card(text, start.start("link") if start["link"] else start.end(), view)
    if found is None or found[0].is_joker or not (linked or text[position] != "*"):
        return None
    face, end = found
    if not linked and face in view.hand and view.rules.multiple != "single":
        raise refusal("makao.typed.ambiguous", first=f"*{face}", second=f"* {face}")
    return Joker.as_card(face), end


def _only_card_of(rank: Rank, hand: Sequence[Card]) -> Card:
    """Return the hand's one card of this rank, or raise an error if it has none or several."""
    held = sorted({card for card in hand if card.rank is rank})
    if not held:
        raise refusal("makao.typed.no_such_rank", rank_name=rank)
    if len(held) > 1:
        raise refusal("makao.typed.which", cards=notation(held))
    return held[0]


def _last_word_as_demand(text: str, view: View) -> TypedMove | None:
    """Read the line as cards followed by a one-word demand. Return None if it is not that."""
    before, _, word = text.rpartition(" ")
    if not before:
        return None
    try:
        cards = _read_cards(before, view)
        read_demand(word, cards[-1])
    except IllegalMoveError:
        return None
    return TypedMove(cards, word) if cards[-1].demands else None


def _could_be_meant(cards: Sequence[Card], view: View) -> bool:
    """Return whether these cards are all in the hand, and could be played one after another."""
    return all(card.held in view.hand for card in cards) and all(
        card.can_join(before) or before.rank is None for before, card in pairwise(cards)
    )


def _ambiguous(cards: Sequence[Card], other: TypedMove) -> IllegalMoveError:
    """Return the error for a line that could mean either these `cards` or the `other` move."""
    assert other.demand is not None
    demand = read_demand(other.demand, other.cards[-1])
    first, second = notation(cards), notation([*other.cards, demand])
    return refusal("makao.typed.ambiguous", first=first, second=second)
