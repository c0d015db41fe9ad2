"""This module keeps `seen.known` up to date: the cards in the pile, and what passes reveal.

A seat that passes probably holds no card that fits. So each of a hand's oldest cards has a *slot*,
which holds the set of cards that it is unlikely to be.
"""

from karty.compiled.jit import Record, inlined, inner
from karty.compiled.makao.game.layout import MOST_SEATS, SLOTS

NOBODY = -1


@inner
def start(seen: Record) -> None:
    """Reset the knowledge for a new game, once the first card has been turned up."""
    known = seen.known
    for seat in range(MOST_SEATS):
        known.slots[seat] = known.surprises[seat] = 0
    known.just_passed = NOBODY
    restart_pile(seen)


@inlined
def restart_pile(seen: Record) -> None:
    """Record that the pile holds only its top card, as after a deal or a reshuffle."""
    known = seen.known
    known.pile = known.pile_doubles = known.pile_jokers = known.pile_size = 0
    _add_top_to_pile(seen)


@inner
def learn_play(seen: Record, seat: int) -> None:
    """Update the knowledge after this seat has played the card that is on top."""
    known, unlikely = seen.known, seen.known.unlikely[seat]
    _add_top_to_pile(seen)
    slots = known.slots[seat]
    if known.just_passed != seat:
        # Assume that the card came from the oldest slot that allows it, or else has no slot.
        place = 0
        while place < slots and (seen.top_is_joker or unlikely[place] >> seen.top & 1):
            place += 1
        if place == slots and slots > seen.sizes[seat]:
            known.surprises[seat] += 1
            slots = 0  # The seat passes by choice, so its passes reveal nothing.
        elif place < slots:
            slots -= 1
            for later in range(place, slots):
                unlikely[later] = unlikely[later + 1]
    known.slots[seat] = min(slots, seen.sizes[seat])
    known.just_passed = NOBODY


@inner
def learn_pass(seen: Record, rules: Record, seat: int, fitting: int) -> None:
    """Record that this seat, which passes, is unlikely to hold any of the `fitting` cards.

    Call this before the seat draws. If it may play the drawn card and does not, then that card is
    unlikely to fit either.
    """
    known, unlikely = seen.known, seen.known.unlikely[seat]
    may_play_drawn = not seen.wait and (rules.first_card_saves if seen.draw else rules.play_drawn)
    slots = min(seen.sizes[seat] + int(may_play_drawn != 0), SLOTS)
    for place in range(slots):
        unlikely[place] = fitting | (unlikely[place] if place < known.slots[seat] else 0)
    known.slots[seat] = slots
    known.just_passed = seat if may_play_drawn else NOBODY


@inlined
def _add_top_to_pile(seen: Record) -> None:
    """Add the top card to the cards that are known to be in the pile."""
    known = seen.known
    known.pile_size += 1
    if seen.top_is_joker:
        known.pile_jokers += 1
    else:
        known.pile_doubles |= known.pile & 1 << seen.top
        known.pile |= 1 << seen.top
