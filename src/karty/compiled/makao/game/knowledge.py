"""Keeping `seen.known` up to date: which cards the pile holds, and what passes have given away."""

from karty.compiled.jit import Record, inlined, inner
from karty.compiled.makao.game.layout import MOST_SEATS, SLOTS

NOBODY = -1


@inner
def start(seen: Record) -> None:
    """When the first card has been turned up."""
    known = seen.known
    for seat in range(MOST_SEATS):
        known.slots[seat] = known.surprises[seat] = 0
    known.just_passed = NOBODY
    restart_pile(seen)


@inlined
def restart_pile(seen: Record) -> None:
    known = seen.known
    known.pile = known.pile_doubles = known.pile_jokers = known.pile_size = 0
    _count_top(seen)


@inner
def learn_play(seen: Record, seat: int) -> None:
    """When the top card has just left this seat's hand."""
    known, unlikely = seen.known, seen.known.unlikely[seat]
    _count_top(seen)
    slots = known.slots[seat]
    if known.just_passed != seat:
        # It was the oldest card that it can have been, or one that was drawn later.
        place = 0
        while place < slots and (seen.top_is_joker or unlikely[place] >> seen.top & 1):
            place += 1
        if place == slots and slots > seen.sizes[seat]:
            known.surprises[seat] += 1
            slots = 0  # The seat passes by choice, so its passes have told nothing.
        elif place < slots:
            slots -= 1
            for later in range(place, slots):
                unlikely[later] = unlikely[later + 1]
    known.slots[seat] = min(slots, seen.sizes[seat])
    known.just_passed = NOBODY


@inner
def learn_pass(seen: Record, rules: Record, seat: int, fitting: int) -> None:
    """Before the seat draws. Unless it plays the card that it draws, that does not fit either."""
    known, unlikely = seen.known, seen.known.unlikely[seat]
    may_play_drawn = not seen.wait and (rules.first_card_saves if seen.draw else rules.play_drawn)
    slots = min(seen.sizes[seat] + int(may_play_drawn != 0), SLOTS)
    for place in range(slots):
        unlikely[place] = fitting | (unlikely[place] if place < known.slots[seat] else 0)
    known.slots[seat] = slots
    known.just_passed = seat if may_play_drawn else NOBODY


@inlined
def _count_top(seen: Record) -> None:
    known = seen.known
    known.pile_size += 1
    if seen.top_is_joker:
        known.pile_jokers += 1
    else:
        known.pile_doubles |= known.pile & 1 << seen.top
        known.pile |= 1 << seen.top
