"""This module checks a position that a user describes, and lays its cards out on a board."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from karty.core.errors import InputError, check_seats, quoted, whole_number
from karty.core.notation import parse_cards
from karty.core.streams import Shuffler
from karty.makao.cards.card import Card
from karty.makao.cards.effect import Effect
from karty.makao.cards.pack import Pack
from karty.makao.engine.board import Board
from karty.makao.rules import SEATS

Cards = str | Card | Iterable[str | Card]
"""The ways to give cards: as one text such as `"2H 3S"`, as one card, or one by one."""

_MOST_PENDING = 10**6
"""The largest penalty or wait that a position may have."""


def lay_out(
    pack: Pack, hands: Sequence[Cards], top: Cards, stock: Cards, shuffler: Shuffler
) -> Board:
    """Return a board with these cards, or raise an error if the deck does not hold them.

    All the cards that are not named lie in the pile, under the top card.
    """
    if isinstance(hands, str) or not isinstance(hands, Sequence):
        raise InputError(f"hands must be a list with the cards of each seat, not {quoted(hands)}.")
    check_seats("Makao", len(hands), SEATS)
    held = [[card.held for card in _read_cards(pack, hand)] for hand in hands]
    stocked = [card.held for card in _read_cards(pack, stock)]
    tops = _read_cards(pack, top)
    if len(tops) != 1 or tops[0].rank is None:
        raise InputError(
            f"top must be one card, such as 7H or the named joker *7H, not {quoted(top)}."
        )
    unnamed = Counter(pack.cards_for(len(hands)))
    unnamed.subtract([tops[0].held, *stocked, *(card for hand in held for card in hand)])
    if surplus := [str(card) for card, count in unnamed.items() if count < 0]:
        raise InputError(
            f"The position has more copies of {' '.join(surplus)} than the deck holds. "
            "Remove them, or change the rules decks, pack or jokers."
        )
    return Board(pack, shuffler, held, stocked, [*unnamed.elements(), *tops])


def checked_effect(effect: Effect | None) -> Effect:
    """Return a copy of a user's pending effect, or raise an error if a position cannot have it."""
    if effect is None:
        return Effect()
    if not isinstance(effect, Effect):
        raise InputError(f"effect must be an Effect, not {quoted(effect)}.")
    return replace(
        effect,
        draw=whole_number("The pending draw", effect.draw, 0, _MOST_PENDING),
        wait=whole_number("The pending wait", effect.wait, 0, _MOST_PENDING),
        whos_next=whole_number("whos_next", effect.whos_next, -1, 1),
        cancels=False,
        lifts_demand=False,
        skip=whole_number("The seat on turn cannot be skipped, so effect.skip", effect.skip, 0, 0),
    )


def checked_waits(waits: Sequence[int] | None, seats: int) -> list[int]:
    """Return a user's waits as a list with a number for each seat, or raise an error."""
    if waits is None:
        return [0] * seats
    if not isinstance(waits, Sequence) or len(waits) != seats:
        raise InputError(f"waits must list a number for each of the {seats} seats.")
    return [whole_number("A wait", wait, 0, _MOST_PENDING) for wait in waits]


def _read_cards(pack: Pack, cards: Cards) -> list[Card]:
    """Return the pack's own objects for the cards that a user gave, as text or as cards."""
    if isinstance(cards, Card):
        return [pack.by_code[cards.code]]
    if isinstance(cards, str) or not isinstance(cards, Iterable):
        return [pack.named(name) for name in parse_cards(cards)]
    return [card for each in cards for card in _read_cards(pack, each)]
