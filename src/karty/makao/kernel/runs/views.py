"""Between the kernel's observation and Python's view, in both directions."""

from typing import Any

import numpy as np

from karty.core.kernel.jit import Record
from karty.core.kernel.memory import SharedRecord
from karty.core.streams import Stream
from karty.makao.cards.card import NAMED_JOKERS, Card
from karty.makao.cards.effect import Effect
from karty.makao.cards.pack import Pack
from karty.makao.engine.actions import TURN_ACTIONS, Action
from karty.makao.engine.history import History
from karty.makao.engine.turn import Phase
from karty.makao.engine.view import COUNTERS, View, turn_of
from karty.makao.engine.wire import ENTRY, EventLog
from karty.makao.kernel.game import trace
from karty.makao.kernel.game.compile_rules import mask_of
from karty.makao.kernel.game.layout import DEMANDS, MOST_CARDS, NO_CARD, OBSERVATION

_PHASES = tuple(Phase)
_NUMBER = 8
"""The bytes of each number in an observation."""


def _offset(layout: np.dtype[np.void], name: str) -> int:
    assert layout.fields is not None
    return layout.fields[name][1]


def _fields(first: str, last: str) -> slice:
    """Some neighbouring fields of an observation, which is read as a row of numbers."""
    return slice(_offset(OBSERVATION, first) // _NUMBER, _offset(OBSERVATION, last) // _NUMBER + 1)


_TURN, _EFFECT = _fields("seat", "out"), _fields("draw", "skip")
_COUNTERS = _fields(COUNTERS[0], COUNTERS[-1])
_SIZES, _WAITS, _FINISHED = (_fields(name, name).start for name in ("sizes", "waits", "finished"))
_HANDS, _PILE, _ACTIONS, _ENTRIES = (
    _offset(trace.TRACE, name) for name in ("hands", "pile", "actions", "entries")
)
_PILE_SIZE, _ENTRY_COUNT, _ACTION_COUNT, _EVENT_COUNT = range(4)
"""The first numbers of a trace."""
_DEMANDS: tuple[Any, ...] = DEMANDS


def lay_out(seen: Record, view: View) -> None:
    """Fill an observation from the view of the seat on turn."""
    assert view.phase is not None
    effect, seats = view.effect, len(view.hand_sizes)
    naturals = [card for card in view.hand if not card.is_joker]
    seen["hand"], seen["jokers"] = mask_of(naturals), len(view.hand) - len(naturals)
    seen["doubles"] = mask_of(card for card in naturals if naturals.count(card) > 1)
    seen["seat"], seen["phase"] = view.seat, _PHASES.index(view.phase)
    seen["played"], seen["out"] = len(view.played), len(view.out)
    seen["drawn"] = NO_CARD if view.drawn is None else view.drawn.code
    seen["top"], seen["top_is_joker"] = view.top.code % NAMED_JOKERS, view.top.is_joker
    for name in ("draw", "wait", "whos_next", "skip"):
        seen[name] = getattr(effect, name)
    seen["rank"], seen["suit"] = DEMANDS.index(effect.rank), DEMANDS.index(effect.suit)
    for name in COUNTERS:
        seen[name] = getattr(view, name)
    seen["sizes"][:seats], seen["waits"][:seats] = view.hand_sizes, view.waits
    seen["finished"][list(view.out)] = range(1, len(view.out) + 1)
    playable = [] if view.phase is Phase.DEMAND else turn_of(view).playable()
    seen["playable"] = mask_of(card for card in playable if not card.is_joker)
    seen["joker_names"] = mask_of(playable) >> NAMED_JOKERS


class GameReader:
    """Reads the game that a kernel is playing, as the objects that the Python engine gives."""

    def __init__(self, pack: Pack, seats: int, game: Record) -> None:
        self._pack, self._seats = pack, seats
        self._pack_size = pack.size_for(seats)
        self._streams = game["memories"]["rng"]
        self._trace = SharedRecord(trace.TRACE)
        game["trace"] = self._trace.address
        self._seen = memoryview(
            game["seen"].getfield(("i8", _offset(OBSERVATION, "known") // _NUMBER))
        )
        self._counts = memoryview(self._trace.bytes)[: 4 * _NUMBER].cast("q")
        self.start_game()

    def start_game(self) -> None:
        self._log: EventLog | None = None
        self._actions = bytearray()
        self._rngs: dict[int, Stream] = {}

    def effect(self) -> Effect:
        draw, wait, whos_next, rank, suit, skip = self._seen[_EFFECT].tolist()
        return Effect(draw, wait, whos_next, _DEMANDS[rank], _DEMANDS[suit], False, skip)

    def view(self) -> View:
        """What the seat on turn may know. Every seat is a bot, so none is ever `catchable`."""
        seen, seats, by_code = self._seen.tolist(), self._seats, self._pack.by_code
        seat, phase, played, drawn, _, _, out = seen[_TURN]
        sizes, finished = seen[_SIZES : _SIZES + seats], seen[_FINISHED : _FINISHED + seats]
        hand = self._cards(_HANDS + seat * MOST_CARDS, sizes[seat])
        pile = self._cards(_PILE, self._counts[_PILE_SIZE])
        if seat not in self._rngs:
            self._rngs[seat] = Stream(int(self._streams[seat]))
        return View(
            seat,
            hand,
            pile[-1],
            self.effect(),
            tuple(sizes),
            tuple(seen[_WAITS : _WAITS + seats]),
            self._pack_size - sum(sizes) - len(pile),
            pile,
            History(self._take_events()),
            self._pack.rules,
            self._rngs[seat],
            seat,
            _PHASES[phase],
            pile[-played:] if played else (),
            None if drawn == NO_CARD else by_code[drawn],
            (),
            tuple(map(finished.index, range(1, out + 1))) if out else (),
            *seen[_COUNTERS],
        )

    def actions(self) -> list[Action]:
        """All that the seats have done, but for saying "makao"."""
        self.make_room()
        return [TURN_ACTIONS[number] for number in self._actions]

    def make_room(self) -> None:
        """Take the actions and the events out of the trace."""
        self._take_events()
        self._actions += self._trace.bytes[_ACTIONS : _ACTIONS + self._counts[_ACTION_COUNT]]
        self._counts[_ACTION_COUNT] = 0

    def _take_events(self) -> EventLog:
        if self._log is None:
            self._log = EventLog(self._pack)
        size = self._counts[_ENTRY_COUNT] * ENTRY.size
        self._log.add(self._trace.bytes[_ENTRIES : _ENTRIES + size], self._counts[_EVENT_COUNT])
        self._counts[_ENTRY_COUNT] = 0
        return self._log

    def _cards(self, start: int, count: int) -> tuple[Card, ...]:
        by_code = self._pack.by_code
        return tuple([by_code[code] for code in self._trace.bytes[start : start + count]])
