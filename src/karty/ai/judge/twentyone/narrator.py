"""This module shows the positions and the moves of a round of twenty-one."""

from collections.abc import Sequence

from karty.ai.judge.scene import Scene, SeatScene
from karty.text.dialogue import sentences
from karty.text.words import Words
from karty.twentyone.cards import Card, total_of
from karty.twentyone.events import Event
from karty.twentyone.view import View


class TwentyOneNarrator:
    """A `TwentyOneNarrator` is the `GameNarrator` of Oczko and Blackjack."""

    def scene(self, view: View, words: Words, events: Sequence[Event] = ()) -> Scene:
        """Return each hand that the seat has seen, with its total.

        A view holds only the hands of earlier seats, so those of later ones come from `events`.
        """
        assert view.seat is not None
        hands = _hands_in(events) | dict(enumerate(view.earlier_hands)) | {view.seat: view.hand}

        def seat_scene(seat: int) -> SeatScene:
            if hand := hands.get(seat):
                total = words.say("scene.total", count=total_of(hand, view.rules))
                return SeatScene(tuple(map(str, hand)), total)
            is_seen = view.rules.open_cards or seat in hands
            return SeatScene((), words.say("scene.no_cards" if is_seen else "scene.closed"))

        return Scene(view.seat, tuple(map(seat_scene, range(view.seats))))

    def narrate(self, events: Sequence[Event], words: Words, names: Sequence[str], you: int) -> str:
        """Return the events as sentences, addressing the seat `you` in the second person."""
        return sentences(words.event(each, names, you) for each in events if each.kind != "round")


def _hands_in(events: Sequence[Event]) -> dict[int | None, tuple[Card, ...]]:
    """Return the cards that these events show each seat to hold in their last round."""
    hands: dict[int | None, tuple[Card, ...]] = {}
    for event in events:
        if event.kind == "round":
            hands.clear()
        elif event.kind == "take":
            hands[event.seat] = hands.get(event.seat, ()) + event.cards
        elif event.kind == "show":
            hands[event.seat] = event.cards
    return hands
