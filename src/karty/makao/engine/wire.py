"""One seat's views of a game of Makao as plain data, for a player in another process.

A view travels as `(numbers, hand, pile, news, events, catchable)`. The cards are their codes, and
the news are the history's latest entries. The kernel writes the same form, with no view between.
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
ROWS = ("sizes", "waits", "finished")
"""The `NUMBERS` are followed by these, each with one number for each seat."""
ENTRY = Struct("=ibbbb")
"""An entry of the history: its count, kind, seat, card and demand."""
KINDS = (
    *("bury", "turn_up", "play", "ask", "pass", "wait", "draw", "skip", "reverse", "makao", "out"),
    *("time_up", "reshuffle", "went_back", "caught"),
)
"""`went_back` is no event of its own, but one card of the reshuffle that follows."""
NOTHING = -1
"""In place of a seat or a card."""

_PHASES = tuple(Phase)
_DEMANDS: tuple[Any, ...] = DEMANDS
_COUNTERS = slice(len(NUMBERS) - len(COUNTERS), len(NUMBERS))


class Wire:
    """Either end of the line to the seat on turn. Only the news of the history are sent."""

    def __init__(self, rules: Rules) -> None:
        self._pack = pack_for(rules)
        self._card = self._pack.by_code.__getitem__
        self._log = EncodedEventLog(self._pack)
        self._events_sent = 0

    def encode(self, view: View) -> tuple[Any, ...]:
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
        news = b"".join(map(_entries, self._news(view)))
        return numbers, _codes(view.hand), _codes(view.pile), news, len(view.past), view.catchable

    def decode(self, data: tuple[Any, ...], rng: Stream) -> View:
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
        """The view for the line protocol. Every line comes each time, but for the events."""
        for event in self._news(view):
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

    def _news(self, view: View) -> tuple[Event, ...]:
        news = view.past.since(self._events_sent)
        self._events_sent += len(news)
        return news


class EncodedEventLog:
    """The entries of one game. They become events only if a history is read."""

    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self._entries = bytearray()
        self._events: list[Event] = []
        self._length = 0

    def add(self, entries: bytes | bytearray, events_in_all: int) -> None:
        self._entries += entries
        self._length = events_in_all

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, places: slice, /) -> list[Event]:
        entries, self._entries = self._entries, bytearray()
        went_back: list[Card] = []
        for count, kind, seat, code, demand in ENTRY.iter_unpack(entries):
            if KINDS[kind] == "went_back":
                went_back.append(self._pack.by_code[code])
            elif KINDS[kind] == "reshuffle":
                self._events.append(Event("reshuffle", cards=tuple(went_back)))
                went_back.clear()
            else:
                self._events.append(_event(self._pack, count, KINDS[kind], seat, code, demand))
        return self._events[places]


@lru_cache(maxsize=2**14)
def _event(pack: Pack, count: int, kind: str, seat: int, code: int, demand: int) -> Event:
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


def _entries(event: Event) -> bytes:
    kind, seat, cards, count, demand, top = event
    if kind == "reshuffle" and cards:
        before = [_entries(Event("went_back", cards=(card,))) for card in cards]
        return b"".join([*before, _entries(Event(kind))])
    by, card = NOTHING if seat is None else seat, _code(cards[0] if cards else top)
    return ENTRY.pack(count, KINDS.index(kind), by, card, DEMANDS.index(demand))


def _code(card: Card | None) -> int:
    return NOTHING if card is None else card.code


def _codes(cards: tuple[Card, ...]) -> bytes:
    return bytes([card.code for card in cards])
