"""This module turns views of twenty-one into plain data, for a player in another process."""

from collections.abc import Iterator, Sequence
from typing import Any

from karty.core.streams import Stream
from karty.twentyone.cards import full_deck
from karty.twentyone.rules import Rules
from karty.twentyone.view import View


class Wire:
    """A `Wire` encodes one seat's views in one process, or decodes them in the other.

    A view is small, so the whole of it is sent each time.
    """

    def __init__(self, rules: Rules) -> None:
        """Set up the encoding or decoding of views of a game under these rules."""
        self._rules = rules
        self._card = full_deck(rules).__getitem__

    def encode(self, view: View) -> tuple[Any, ...]:
        """Return the view as plain data, leaving out its rules and its `rng`."""
        hands = [[card.code for card in hand] for hand in (view.hand, *view.earlier_hands)]
        return view.seat, view.seats, hands, view.total, view.earlier_totals, view.turn

    def decode(self, data: tuple[Any, ...], rng: Stream) -> View:
        """Rebuild the view from the data that `encode` returned, and give it this `rng`."""
        seat, seats, hands, total, earlier_totals, turn = data
        hand, *earlier = [tuple(map(self._card, codes)) for codes in hands]
        return View(
            seat, seats, hand, total, tuple(earlier), earlier_totals, turn, self._rules, rng
        )

    def facts(self, view: View) -> Iterator[Sequence[object]]:
        """Yield the view as lines of words for the line protocol. Every line is sent each time."""
        yield from (("seat", view.seat), ("seats", view.seats), ("hand", *view.hand))
        yield from (("total", view.total), ("totals", *view.earlier_totals))
        yield "best", view.best_so_far
        yield "seen", *(card for hand in view.earlier_hands for card in hand)
