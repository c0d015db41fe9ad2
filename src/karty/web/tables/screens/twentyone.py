"""This module presents Oczko and Blackjack to the page."""

from collections.abc import Container, Mapping, Sequence
from typing import ClassVar

from karty.text.sections import Paragraph, Section
from karty.text.words import Words
from karty.twentyone.events import Event
from karty.twentyone.rules import TWENTY_ONE, Rules
from karty.twentyone.state import State
from karty.web.tables.protocol import Json
from karty.web.tables.screens.screen import WebScreen, texts

_TIME_TO_READ_A_RESULT = 2.5
_TIME_TO_TAKE_A_CARD = 0.7


class TwentyOneWebScreen(WebScreen):
    """A `TwentyOneWebScreen` turns games of Oczko and Blackjack into data for the page."""

    bots: ClassVar[Mapping[str, str]] = {
        "easy": "limit:13",
        "medium": "counting",
        "hard": "optimal",
    }

    def view(self, match: State, seat: int | None) -> Json:
        """Return the round as `seat` sees it; just after a round, its result and the `next` one."""
        first, *following = _snapshots(match, () if seat is None else (seat,))
        return first | {"next": following[0] if following else None}

    def open_views(self, match: State) -> list[Json]:
        """Return the viewer's frames for this position, with every hand shown."""
        return _snapshots(match, range(match.seats))

    def move_text(self, match: State, move: Sequence[str], words: Words) -> str:
        """Return the label of the button that makes this move: taking a card, or standing."""
        return words.say(f"web.twentyone.{move[0]}")

    def moment_text(self, match: State, words: Words) -> str:
        """Return a label that says which round is being played, and out of how many."""
        return words.say("web.twentyone.round", round=match.round, rounds=match.rounds)

    def hint_heading(self, match: State, words: Words) -> str:
        """Return the heading of a hint, whose figures are expected leads."""
        return words.say("web.twentyone.chances")

    def instructions(self, rules: Rules, words: Words) -> Section:
        """Return the section of "How to play" about the buttons and the keys."""
        paragraphs = [Paragraph(words.say(f"web.twentyone.{part}")) for part in ("taps", "keys")]
        return Section(words.say("web.howto.table"), tuple(paragraphs))

    def is_private(self, match: State) -> bool:
        """Return whether the seat on turn is partway through taking closed cards."""
        # With closed cards, the others must not be able to count a seat's cards.
        return not match.is_over and not match.rules.open_cards and bool(match.hands[match.seat])

    def pause(self, match: State) -> float:
        """Return a bot's relative pause: long after a round's result, short between open cards."""
        if any(match.hands) or match.seat:
            return _TIME_TO_TAKE_A_CARD if match.rules.open_cards else 1
        return _TIME_TO_READ_A_RESULT if match.round > 1 else 1


def _snapshots(match: State, seen_by: Container[int]) -> list[Json]:
    """Return a snapshot of the current round, as the seats in `seen_by` see it.

    Until something is seen to happen in the round, a snapshot of the previous round comes first.
    Both are built from the events that these seats may see, since only events describe that round.
    """
    events = match.events(seen_by)
    current = _snapshot(match, events, is_settled=match.is_over)
    if events[-1].kind == "round" and match.round > 1:
        return [_snapshot(match, events[:-1], is_settled=True), current]
    return [current]


def _snapshot(match: State, shown: Sequence[Event], *, is_settled: bool) -> Json:
    """Return the last round in the events `shown` as plain data: its number, scores and hands."""
    rules = match.rules
    start = max(at for at, event in enumerate(shown) if event.kind == "round")
    return {
        "round": shown[start].number,
        "rounds": match.rounds,
        "settled": is_settled,
        "pips": {"J": rules.jack, "Q": rules.queen, "K": rules.king, "A": rules.ace},
        "points": match.outcome().scores,
        "hands": _hands(shown[start:], match.seats),
    }


def _hands(events: Sequence[Event], seats: int) -> list[Json]:
    """Rebuild each seat's cards, total and status from the events of one round."""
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
