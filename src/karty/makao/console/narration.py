"""This module describes the table and its events in words, for any kind of screen."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise

from karty.makao.cards.card import Card
from karty.makao.console.move_parser import numbered_hand
from karty.makao.engine.events import Event, merge_runs
from karty.makao.engine.legality import legal_cards
from karty.makao.engine.turn import DEMAND
from karty.makao.engine.view import View
from karty.text.dialogue import PlainScreen, sentences
from karty.text.words import Words

_JOINED_KINDS = ("play", "draw", "ask", "makao")
"""The kinds of event that share one sentence when one seat does several in a row."""


def events_to_report(events: Iterable[Event]) -> Iterator[Event]:
    """Return the events to report: merged, and without any pass that its own draw follows."""
    return merge_runs(
        event
        for event, following in pairwise([*events, None])
        if event
        and not (event.kind == "pass" and following and following[:2] == ("draw", event.seat))
    )


def describe_events(
    events: Iterable[Event], words: Words, names: Sequence[str], you: int | None
) -> str:
    """Return the events as sentences, addressing the seat `you` in the second person.

    What another seat does in a row shares one sentence: "Ola plays A♦ and ...".
    """
    parts = []
    for seat, run in groupby(
        events, key=lambda each: each.seat if each.kind in _JOINED_KINDS else None
    ):
        first, *others = [words.event(event, names, you) for event in run]
        if seat is None or seat == you or not others:
            parts += [first, *others]
        else:
            *middle, last = [each.removeprefix(f"{names[seat]} ") for each in others]
            parts.append(words.say("common.and", first=", ".join([first, *middle]), last=last))
    return sentences(parts)


def playable(view: View) -> list[Card]:
    """Return the cards in the view's hand that may be played now."""
    if view.phase in (None, DEMAND):
        return []
    cards = view.hand if view.drawn is None else [view.drawn]
    return legal_cards(cards, view.effect, view.top, view.played)


def describe_pending(view: View, words: Words) -> list[str]:
    """Return a phrase for each thing that is pending or demanded, and one if play is reversed."""
    effect, parts = view.effect, []
    if effect.draw:
        parts.append(words.say("makao.table.draw", count=effect.draw))
    if effect.wait:
        parts.append(words.say("makao.table.wait", count=effect.wait))
    if effect.rank:
        parts.append(words.say("makao.table.rank", rank_name=effect.rank))
    if effect.suit:
        parts.append(words.say("makao.table.suit", suit=effect.suit))
    if view.direction < 0 and len(view.hand_sizes) > 2:
        parts.append(words.say("makao.table.reversed"))
    return parts


def describe_seat(view: View, seat: int, words: Words) -> str:
    """Return a note of a seat's number of cards and its wait, or of the place it finished in."""
    if seat in view.out:
        return words.say("makao.table.out", place=view.out.index(seat) + 1)
    cards = words.say("common.cards", count=view.hand_sizes[seat])
    waits = view.waits[seat]
    return f"{cards}, {words.say('makao.table.waits', count=waits)}" if waits else cards


class PlainMakaoScreen(PlainScreen):
    """This screen shows Makao with `print`, and asks with `input`.

    A view holds no names, so the seats are called by their numbers.
    """

    def __init__(self) -> None:
        """Set up a plain text screen that has printed no events yet."""
        self._printed: Sequence[Event] = ()
        """The events that have been printed already."""

    def show(self, view: View) -> None:
        """Print the new events, the table, and the hand with its playable cards in brackets."""
        words, seats = self.words.under(view.rules), range(len(view.hand_sizes))
        names = [words.say("play.seat", number=seat) for seat in seats]
        is_same_game = view.history[: len(self._printed)] == self._printed
        if news := view.history[len(self._printed) if is_same_game else 0 :]:
            self.tell(describe_events(events_to_report(news), words, names, view.seat))
        self._printed = view.history
        others = [
            f"{names[seat]}: {describe_seat(view, seat, words)}"
            for seat in seats
            if seat != view.seat
        ]
        top = f"{words.say('makao.table.top')}: {words.card(view.top)}"
        if view.phase is not DEMAND:
            self.tell(sentences([*others, top, *describe_pending(view, words)]))
        fitting = playable(view)
        hand = [
            f"{number}:[{words.card(card)}]" if card in fitting else f"{number}:{words.card(card)}"
            for number, card in enumerate(numbered_hand(view), 1)
        ]
        self.tell("  ".join(hand))
