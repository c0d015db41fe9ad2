"""This module describes the events of a round of twenty-one, and which seats may see them."""

from collections.abc import Container, Iterable
from typing import NamedTuple

from karty.core.message import Message, message
from karty.twentyone.cards import Card

_PRIVATE_KINDS = frozenset({"take", "stand", "bust"})
"""The kinds of event that only the acting seat sees when cards are closed."""


class Event(NamedTuple):
    """An `Event` records one thing that happened in a round, such as a seat taking a card."""

    kind: str
    """One of round, take, stand, bust, done, empty, show, score and no_score."""
    seat: int | None = None
    cards: tuple[Card, ...] = ()
    number: int = 0
    """The seat's total or, in a "round" event, the round's number."""

    def message(self) -> Message:
        """Return a message that describes the event and can be shown in any language."""
        kind = "show_nothing" if self.kind == "show" and not self.cards else self.kind
        cards = " ".join(map(str, self.cards))
        return message(
            f"twentyone.event.{kind}", card=cards, cards=cards, total=self.number, count=self.number
        )


def with_closed_cards(events: Iterable[Event], seen_by: Container[int]) -> list[Event]:
    """Return the events as the seats in `seen_by` see them when cards are closed.

    Until the cards are shown, they learn only that another seat has finished: its "take" events are
    left out, and its "stand" or "bust" becomes "done".
    """
    visible = []
    for event in events:
        if event.kind not in _PRIVATE_KINDS or event.seat in seen_by:
            visible.append(event)
        elif event.kind != "take":
            visible.append(Event("done", event.seat))
    return visible
