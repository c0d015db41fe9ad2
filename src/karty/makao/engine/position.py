"""Laying out a table that a user describes."""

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
"""Cards as one text, `"2H 3S"`, or one by one."""

_MOST_PENDING = 10**6


def lay_out(
    pack: Pack, hands: Sequence[Cards], top: Cards, stock: Cards, shuffler: Shuffler
) -> Board:
    """The table with these cards; all the others lie in the pile, under the top card."""
    if isinstance(hands, str) or not isinstance(hands, Sequence):
        raise InputError(f"hands must be a list with the cards of each seat, not {quoted(hands)}.")
    check_seats("Makao", len(hands), SEATS)
    held = [[card.held for card in _read(pack, hand)] for hand in hands]
    stocked = [card.held for card in _read(pack, stock)]
    tops = _read(pack, top)
    if len(tops) != 1 or tops[0].rank is None:
        raise InputError(f"The top card must be one card, a joker only if named: {quoted(top)}.")
    unnamed = Counter(pack.cards_for(len(hands)))
    unnamed.subtract([tops[0].held, *stocked, *(card for hand in held for card in hand)])
    if surplus := [str(card) for card, count in unnamed.items() if count < 0]:
        raise InputError(
            f"The position has more of {' '.join(surplus)} than the deck: "
            "see decks, pack and jokers."
        )
    return Board(pack, shuffler, held, stocked, [*unnamed.elements(), *tops])


def checked_effect(effect: Effect | None) -> Effect:
    """A copy of the user's effect."""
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
        skip=whole_number("The pending skip, with a seat to move,", effect.skip, 0, 0),
    )


def checked_waits(waits: Sequence[int] | None, seats: int) -> list[int]:
    if waits is None:
        return [0] * seats
    if not isinstance(waits, Sequence) or len(waits) != seats:
        raise InputError(f"waits must list a number for each of the {seats} seats.")
    return [whole_number("A wait", wait, 0, _MOST_PENDING) for wait in waits]


def _read(pack: Pack, cards: Cards) -> list[Card]:
    if isinstance(cards, Card):
        return [pack.by_code[cards.code]]
    if isinstance(cards, str) or not isinstance(cards, Iterable):
        return [pack.named(name) for name in parse_cards(cards)]
    return [card for each in cards for card in _read(pack, each)]
