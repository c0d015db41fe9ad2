"""What happens in a round of twenty-one, and who gets to see it."""

from collections.abc import Container, Iterable
from typing import NamedTuple

from karty.core.message import Message, message
from karty.twentyone.cards import Card

_PRIVATE_KINDS = frozenset({"take", "stand", "bust"})


class Event(NamedTuple):
    """`kind` is round, take, stand, bust, done, empty, show, score or no_score."""

    kind: str
    seat: int | None = None
    cards: tuple[Card, ...] = ()
    number: int = 0
    """The seat's total; in a "round" event, the round's number."""

    def message(self) -> Message:
        kind = "show_nothing" if self.kind == "show" and not self.cards else self.kind
        cards = " ".join(map(str, self.cards))
        return message(
            f"twentyone.event.{kind}", card=cards, cards=cards, total=self.number, count=self.number
        )


def with_closed_cards(events: Iterable[Event], seen_by: Container[int]) -> list[Event]:
    """Until the cards are shown, all that others learn of a seat is that it is done."""
    visible = []
    for event in events:
        if event.kind not in _PRIVATE_KINDS or event.seat in seen_by:
            visible.append(event)
        elif event.kind != "take":
            visible.append(Event("done", event.seat))
    return visible
