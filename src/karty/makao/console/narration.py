"""The table in words, for any screen."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise

from karty.makao.cards.card import Card
from karty.makao.console.move_parser import numbered_hand
from karty.makao.engine.events import Event, merged
from karty.makao.engine.legality import legal_cards
from karty.makao.engine.turn import DEMAND
from karty.makao.engine.view import View
from karty.text.dialogue import PlainScreen, sentences
from karty.text.words import Words

_DEEDS = ("play", "draw", "ask", "makao")


def worth_telling(events: Iterable[Event]) -> Iterator[Event]:
    """The events merged, and without a pass that the draw after it makes plain."""
    return merged(
        event
        for event, following in pairwise([*events, None])
        if event
        and not (event.kind == "pass" and following and following[:2] == ("draw", event.seat))
    )


def story(events: Iterable[Event], words: Words, names: Sequence[str], you: int | None) -> str:
    """The events in sentences. What one seat does in a row shares one: "Ola plays A♦ and ..."."""
    told = []
    for seat, run in groupby(events, key=lambda each: each.seat if each.kind in _DEEDS else None):
        first, *others = [words.event(event, names, you) for event in run]
        if seat is None or seat == you or not others:
            told += [first, *others]
        else:
            *middle, last = [each.removeprefix(f"{names[seat]} ") for each in others]
            told.append(words.say("common.and", first=", ".join([first, *middle]), last=last))
    return sentences(told)


def playable(view: View) -> list[Card]:
    """The cards of the hand that may be played now."""
    if view.phase in (None, DEMAND):
        return []
    cards = view.hand if view.drawn is None else [view.drawn]
    return legal_cards(cards, view.effect, view.top, view.played)


def pending(view: View, words: Words) -> list[str]:
    """What is pending or demanded, and whether play is reversed."""
    effect, told = view.effect, []
    if effect.draw:
        told.append(words.say("makao.table.draw", count=effect.draw))
    if effect.wait:
        told.append(words.say("makao.table.wait", count=effect.wait))
    if effect.rank:
        told.append(words.say("makao.table.rank", rank_name=effect.rank))
    if effect.suit:
        told.append(words.say("makao.table.suit", suit=effect.suit))
    if view.direction < 0 and len(view.hand_sizes) > 2:
        told.append(words.say("makao.table.reversed"))
    return told


def seat_notes(view: View, seat: int, words: Words) -> str:
    """A seat's number of cards and its wait, or the place in which it finished."""
    if seat in view.out:
        return words.say("makao.table.out", place=view.out.index(seat) + 1)
    cards = words.say("common.cards", count=view.hand_sizes[seat])
    waits = view.waits[seat]
    return f"{cards}, {words.say('makao.table.waits', count=waits)}" if waits else cards


class PlainMakaoScreen(PlainScreen):
    """Makao by `print` and `input`. A view has no names, so seats go by their numbers."""

    def __init__(self) -> None:
        self._told: Sequence[Event] = ()

    def show(self, view: View) -> None:
        words, seats = self.words.under(view.rules), range(len(view.hand_sizes))
        names = [words.say("play.seat", number=seat) for seat in seats]
        goes_on = view.history[: len(self._told)] == self._told
        if news := view.history[len(self._told) if goes_on else 0 :]:
            self.tell(story(worth_telling(news), words, names, view.seat))
        self._told = view.history
        others = [
            f"{names[seat]}: {seat_notes(view, seat, words)}" for seat in seats if seat != view.seat
        ]
        top = f"{words.say('makao.table.top')}: {words.card(view.top)}"
        if view.phase is not DEMAND:
            self.tell(sentences([*others, top, *pending(view, words)]))
        fitting = playable(view)
        hand = [
            f"{number}:[{words.card(card)}]" if card in fitting else f"{number}:{words.card(card)}"
            for number, card in enumerate(numbered_hand(view), 1)
        ]
        self.tell("  ".join(hand))
