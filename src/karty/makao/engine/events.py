"""Events are what happens at the table. All seats see the same, except which cards were drawn."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from karty.core.cards import Suit
from karty.core.message import Message, message
from karty.makao.cards.card import Card
from karty.makao.cards.effect import Demand


class Event(NamedTuple):
    """An `Event` is one thing that happened in a game, and one entry of `view.history`.

    | kind | what happened |
    |---|---|
    | bury | `cards[0]` could not start the pile, and went under the stock |
    | turn_up | `cards[0]` started the pile |
    | play | `seat` played `cards[0]` |
    | ask | `seat` made the `demand` |
    | pass | `seat` passed on `top`, facing a penalty of `count` or a `demand`, if any |
    | wait | `seat` took `count` turns to wait: by passing on `top`, or while waiting |
    | draw | `seat` drew `count` cards |
    | skip | `seat` lost a turn |
    | reverse | play goes the other way from now on |
    | reshuffle | `cards` became the stock (they are listed in order of rank) |
    | makao | `seat` said "makao" |
    | caught | `seat` was caught not saying "makao" |
    | out | `seat` played its last card |
    | time_up | `max_turns` ended the game |
    """

    kind: str
    seat: int | None = None
    cards: tuple[Card, ...] = ()
    count: int = 0  # type: ignore[assignment]
    demand: Demand = None
    top: Card | None = None

    def message(self) -> Message:
        """Return the coded message from which this event is put into words in any language."""
        code = f"makao.event.{self.kind}"
        if self.kind == "ask" and isinstance(self.demand, Suit):
            return message(f"{code}_suit", suit=str(self.demand))
        if self.kind == "ask" and self.demand:
            return message(f"{code}_rank", rank_name=str(self.demand))
        if self.kind == "ask":
            return message(f"{code}_none")
        if self.kind == "draw" and self.cards:
            code += "_shown"
        cards = " ".join(map(str, self.cards))
        return message(code, card=cards, cards=cards, count=self.count)


def with_drawn_cards(
    history: Iterable[Event], drawn: Mapping[int, Sequence[Card]], seen_by: Container[int]
) -> list[Event]:
    """Return the history with the cards filled in for each draw by a seat in `seen_by`.

    `drawn` holds the cards of each draw, by the index of that draw in the history.
    """
    events = list(history)
    for place, cards in drawn.items():
        if events[place].seat in seen_by:
            events[place] = events[place]._replace(cards=tuple(cards))
    return events


def merge_runs(events: Iterable[Event]) -> Iterator[Event]:
    """Yield the events, with each run of plays or of draws by one seat merged into one event."""
    for (kind, seat), run in groupby(events, key=lambda event: event[:2]):
        if kind in ("play", "draw"):
            parts = list(run)
            cards = tuple(card for part in parts for card in part.cards)
            yield Event(kind, seat, cards, sum(part.count for part in parts))
        else:
            yield from run
