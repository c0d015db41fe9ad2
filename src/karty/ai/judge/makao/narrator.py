"""This module shows the positions and the moves of Makao and its related games."""

from collections.abc import Sequence

from karty.ai.judge.scene import FACE_DOWN, Scene, SeatScene
from karty.makao.console.narration import (
    describe_events,
    describe_pending,
    describe_seat,
    events_to_report,
)
from karty.makao.engine.events import Event
from karty.makao.engine.view import View
from karty.text.words import Words


class MakaoNarrator:
    """A `MakaoNarrator` is the `GameNarrator` of Makao."""

    def scene(self, view: View, words: Words, events: Sequence[Event] = ()) -> Scene:
        """Return the seat's hand, the others' cards face down, the top card and what is pending."""
        assert view.seat is not None
        hand = tuple(map(str, sorted(view.hand)))
        seats = tuple(
            SeatScene(
                hand if seat == view.seat else (FACE_DOWN,) * size, describe_seat(view, seat, words)
            )
            for seat, size in enumerate(view.hand_sizes)
        )
        drawn = [words.say("scene.drawn", card=str(view.drawn))] if view.drawn else []
        return Scene(view.seat, seats, str(view.top), (*describe_pending(view, words), *drawn))

    def narrate(self, events: Sequence[Event], words: Words, names: Sequence[str], you: int) -> str:
        """Return the events as sentences, addressing the seat `you` in the second person."""
        return describe_events(events_to_report(events), words, names, you)
