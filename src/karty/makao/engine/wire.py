"""This module turns a seat's views into plain data and back, for a player in another process.

A view travels as `(numbers, hand, pile, news, events, catchable)`. Cards travel as their codes.
`news` holds the entries of the history that were not sent before, and `events` is the length of the
whole history. The kernel writes the same form directly, without building a view.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from struct import Struct
from typing import Any

from karty.core.streams import Stream
from karty.makao.cards.card import Card
from karty.makao.cards.effect import Effect
from karty.makao.cards.pack import Pack, pack_for
from karty.makao.engine.actions import DEMANDS
from karty.makao.engine.events import Event
from karty.makao.engine.history import History
from karty.makao.engine.turn import Phase
from karty.makao.engine.view import COUNTERS, View
from karty.makao.rules import Rules

NUMBERS = (
    *("seat", "phase", "played", "drawn", "out"),
    *("draw", "wait", "whos_next", "rank", "suit", "skip"),
    *COUNTERS,
)
"""The names of the single numbers with which an encoded view's `numbers` begin, in order."""
ROWS = ("sizes", "waits", "finished")
"""The names of the rows that follow the `NUMBERS`. Each row has one number for each seat.

`finished` is the place in which a seat went out, or 0 if it is still playing.
"""
ENTRY = Struct("=ibbbb")
"""The binary layout of one entry of the history: its count, kind, seat, card and demand."""
ENTRY_KINDS = (
    *("bury", "turn_up", "play", "ask", "pass", "wait", "draw", "skip", "reverse", "makao", "out"),
    *("time_up", "reshuffle", "went_back", "caught"),
)
"""The kinds of entry, which are sent by their index here.

A `went_back` entry is not an event. It names one card of the reshuffle that follows it.
"""
NOTHING = -1
"""The number that is sent where there is no seat or no card."""

_PHASES = tuple(Phase)
_DEMANDS: tuple[Any, ...] = DEMANDS
_COUNTERS = slice(len(NUMBERS) - len(COUNTERS), len(NUMBERS))
"""The position of the `COUNTERS` among the `NUMBERS`."""


class Wire:
    """A `Wire` encodes or decodes one seat's views of one game. Each process has its own.

    It remembers the history so far, so that each event is sent only once.
    """

    def __init__(self, rules: Rules) -> None:
        """Set up the encoding or decoding of one seat's views of a new game under these rules."""
        self._pack = pack_for(rules)
        self._card = self._pack.by_code.__getitem__
        self._log = EncodedEventLog(self._pack)
        self._events_sent = 0

    def encode(self, view: View) -> tuple[Any, ...]:
        """Return the view of the seat on turn as plain data, with only the events not yet sent."""
        assert view.phase is not None
        effect, seats = view.effect, range(len(view.hand_sizes))
        numbers = (
            *(view.seat, _PHASES.index(view.phase), len(view.played), _code(view.drawn)),
            *(len(view.out), effect.draw, effect.wait, effect.whos_next),
            *(DEMANDS.index(effect.rank), DEMANDS.index(effect.suit), effect.skip),
            *view[-len(COUNTERS) :],
            *view.hand_sizes,
            *view.waits,
            *[view.out.index(seat) + 1 if seat in view.out else 0 for seat in seats],
        )
        news = b"".join(map(_encode_event, self._take_new_events(view)))
        return numbers, _codes(view.hand), _codes(view.pile), news, len(view.past), view.catchable

    def decode(self, data: tuple[Any, ...], rng: Stream) -> View:
        """Return the view that `encode` turned into this data, with `rng` as its random stream."""
        numbers, hand, pile, news, events, catchable = data
        seat, phase, played, drawn, out, draw, wait, whos_next, rank, suit, skip = numbers[
            : _COUNTERS.start
        ]
        seats, first = (len(numbers) - len(NUMBERS)) // len(ROWS), len(NUMBERS)
        sizes, pile = numbers[first : first + seats], tuple(map(self._card, pile))
        self._log.add(news, events)
        return View(
            seat,
            tuple(map(self._card, hand)),
            pile[-1],
            Effect(draw, wait, whos_next, _DEMANDS[rank], _DEMANDS[suit], False, skip),
            sizes,
            numbers[first + seats : -seats],
            self._pack.size_for(seats) - sum(sizes) - len(pile),
            pile,
            History(self._log),
            self._pack.rules,
            rng,
            seat,
            _PHASES[phase],
            pile[-played:] if played else (),
            None if drawn == NOTHING else self._card(drawn),
            catchable,
            tuple(map(numbers[-seats:].index, range(1, out + 1))) if out else (),
            *numbers[_COUNTERS],
        )

    def facts(self, view: View) -> Iterator[Sequence[object]]:
        """Yield the view as lines of words, for a program that speaks the line protocol.

        Each event is sent only once. All the other lines are sent with every view.
        """
        for event in self._take_new_events(view):
            details = [event.count] if event.kind in ("draw", "wait", "pass") else event.cards
            demand = [event.demand or "none"] if event.kind in ("ask", "pass") else []
            yield "event", event.kind, "-" if event.seat is None else event.seat, *details, *demand
        effect = view.effect
        yield from (("seat", view.seat), ("phase", view.phase), ("hand", *view.hand))
        yield from (("top", view.top), ("played", *view.played), ("drawn", view.drawn or "none"))
        yield from (("draw", effect.draw), ("wait", effect.wait))
        yield from (("demand", effect.rank or effect.suit or "none"), ("direction", view.direction))
        yield from (("sizes", *view.hand_sizes), ("waits", *view.waits), ("out", *view.out))
        yield from (("stock", view.stock_size), ("pile", *view.pile), ("turns", view.turns))

    def _take_new_events(self, view: View) -> tuple[Event, ...]:
        """Return the view's events that have not been sent yet, and count them as sent."""
        news = view.past.since(self._events_sent)
        self._events_sent += len(news)
        return news


class EncodedEventLog:
    """An `EncodedEventLog` keeps a game's events as bytes, and decodes them only when read."""

    def __init__(self, pack: Pack) -> None:
        """Start an empty log, whose card codes will be decoded as the cards of this pack."""
        self._pack = pack
        self._entries = bytearray()
        self._events: list[Event] = []
        self._length = 0

    def add(self, entries: bytes | bytearray, events_in_all: int) -> None:
        """Append newly received entries. `events_in_all` is the length of the history with them."""
        self._entries += entries
        self._length = events_in_all

    def __len__(self) -> int:
        """Return the number of events, including those not yet decoded."""
        return self._length

    def __getitem__(self, places: slice, /) -> list[Event]:
        """Decode any entries that are still bytes, and return this slice of the events."""
        entries, self._entries = self._entries, bytearray()
        went_back: list[Card] = []
        for count, kind, seat, code, demand in ENTRY.iter_unpack(entries):
            if ENTRY_KINDS[kind] == "went_back":
                went_back.append(self._pack.by_code[code])
            elif ENTRY_KINDS[kind] == "reshuffle":
                self._events.append(Event("reshuffle", cards=tuple(went_back)))
                went_back.clear()
            else:
                # Equal events are separate objects, as they are on the Python engine.
                alike = _decode_event(self._pack, count, ENTRY_KINDS[kind], seat, code, demand)
                self._events.append(Event._make(alike))
        return self._events[places]


@lru_cache(maxsize=2**14)
def _decode_event(pack: Pack, count: int, kind: str, seat: int, code: int, demand: int) -> Event:
    """Return the event that the fields of one entry stand for."""
    card = None if code == NOTHING else pack.by_code[code]
    is_a_pass = kind in ("pass", "wait")
    return Event(
        kind,
        None if seat == NOTHING else seat,
        () if card is None or is_a_pass else (card,),
        count,
        DEMANDS[demand],
        card if is_a_pass else None,
    )


def _encode_event(event: Event) -> bytes:
    """Return an event as bytes: one entry, and for a reshuffle one more for each card."""
    kind, seat, cards, count, demand, top = event
    if kind == "reshuffle" and cards:
        before = [_encode_event(Event("went_back", cards=(card,))) for card in cards]
        return b"".join([*before, _encode_event(Event(kind))])
    by, card = NOTHING if seat is None else seat, _code(cards[0] if cards else top)
    return ENTRY.pack(count, ENTRY_KINDS.index(kind), by, card, DEMANDS.index(demand))


def _code(card: Card | None) -> int:
    """Return the card's code, or `NOTHING` if there is no card."""
    return NOTHING if card is None else card.code


def _codes(cards: tuple[Card, ...]) -> bytes:
    """Return the codes of these cards, one byte for each."""
    return bytes([card.code for card in cards])
