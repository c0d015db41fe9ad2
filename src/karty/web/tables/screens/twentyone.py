"""Oczko and Blackjack for the page."""

from collections.abc import Container, Mapping, Sequence
from typing import ClassVar

from karty.twentyone.events import Event
from karty.twentyone.rules import TWENTY_ONE
from karty.twentyone.state import State
from karty.web.tables.protocol import Json, Level
from karty.web.tables.screens.screen import Screen, texts

_TIME_TO_READ_A_RESULT = 2.5
_TIME_TO_TAKE_A_CARD = 0.7


class TwentyOneScreen(Screen):
    bots: ClassVar[Mapping[Level, str]] = {
        "easy": "limit:13",
        "medium": "counting",
        "hard": "optimal",
    }

    def view(self, match: State, seat: int | None) -> Json:
        return _picture(match, () if seat is None else (seat,))

    def open_view(self, match: State) -> Json:
        return _picture(match, range(match.seats))

    def is_private(self, match: State) -> bool:
        # With closed cards, the others must not be able to count a seat's cards.
        return not match.is_over and not match.rules.open_cards and bool(match.hands[match.seat])

    def pause(self, match: State) -> float:
        if any(match.hands) or match.seat:
            return _TIME_TO_TAKE_A_CARD if match.rules.open_cards else 1
        return _TIME_TO_READ_A_RESULT if match.round > 1 else 1


def _picture(match: State, seen_by: Container[int]) -> Json:
    """Built from the events that these seats may see, as they alone tell of the last round.

    The last round stays on the table until something is seen to happen in the next.
    """
    events, rules = match.events(seen_by), match.rules
    between_rounds = events[-1].kind == "round" and match.round > 1
    shown = events[:-1] if between_rounds else events
    start = max(at for at, event in enumerate(shown) if event.kind == "round")
    return {
        "round": shown[start].number,
        "rounds": match.rounds,
        "settled": between_rounds or match.is_over,
        "pips": {"J": rules.jack, "Q": rules.queen, "K": rules.king, "A": rules.ace},
        "points": match.outcome().scores,
        "hands": _hands(shown[start:], match.seats),
    }


def _hands(events: Sequence[Event], seats: int) -> list[Json]:
    hands: list[Json] = [{"cards": [], "total": None, "status": None} for _ in range(seats)]
    for event in events:
        if event.seat is None:
            continue
        hand = hands[event.seat]
        match event.kind:
            case "take":
                hand.update(cards=hand["cards"] + texts(event.cards), total=event.number)
            case "show":
                status = "bust" if event.number > TWENTY_ONE else "stand"
                hand.update(cards=texts(event.cards), total=event.number, status=status)
            case "done":
                hand.update(status=event.kind)
            case _:
                hand.update(status=event.kind, total=event.number)
    return hands
