"""One seat's views of a game of Makao as plain data, for a strategy in another process."""

from functools import lru_cache
from typing import Any

from karty.core.streams import Stream
from karty.makao.cards.card import Card
from karty.makao.cards.effect import Effect
from karty.makao.cards.pack import Pack, pack_for
from karty.makao.engine.actions import DEMANDS
from karty.makao.engine.events import Event
from karty.makao.engine.turn import Phase
from karty.makao.engine.view import View
from karty.makao.rules import Rules

_DEMANDS: tuple[Any, ...] = DEMANDS
_DEMAND_CODES = {demand: code for code, demand in enumerate(_DEMANDS)}
_PHASES = (None, *Phase)
_PHASE_CODES = {phase: code for code, phase in enumerate(_PHASES)}
_EVENTS_REMEMBERED = 4096


class Wire:
    """Either end of the line. Both remember the history and the pile, so only news is sent."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._pack = pack_for(rules)
        self._history: tuple[Event, ...] = ()
        self._pile: tuple[Card, ...] = ()

    def encode(self, view: View) -> tuple[Any, ...]:
        effect, pile, history = view.effect, view.pile, view.history
        kept = len(self._pile)
        if pile[:kept] != self._pile:  # It has been reshuffled.
            kept = 0
        news = history[len(self._history) :]
        self._pile, self._history = pile, history
        return (
            view.seat,
            [card.code for card in view.hand],
            view.top.code,
            (effect.draw, effect.wait, effect.whos_next),
            _DEMAND_CODES[effect.rank],
            _DEMAND_CODES[effect.suit],
            view.hand_sizes,
            view.waits,
            view.stock_size,
            kept,
            [card.code for card in pile[kept:]],
            list(map(_encode_event, news)),
            len(view.older_events),
            view.turn,
            _PHASE_CODES[view.phase],
            view.played and tuple([card.code for card in view.played]),
            view.drawn and view.drawn.code,
            (view.catchable, view.out, view.turns, view.demand_turns, view.last_player),
        )

    def decode(self, data: tuple[Any, ...], rng: Stream) -> View:
        seat, hand, top, pending, rank, suit, hand_sizes, waits, stock_size = data[:9]
        kept, laid, news, older, turn, phase, played, drawn, counters = data[9:]
        pack = self._pack
        card = pack.by_code.__getitem__
        draw, wait, whos_next = pending
        self._pile = (*self._pile[:kept], *map(card, laid))
        self._history += tuple([_decode_event(pack, event) for event in news])
        return View(
            seat,
            tuple(map(card, hand)),
            card(top),
            Effect(draw, wait, whos_next, _DEMANDS[rank], _DEMANDS[suit]),
            hand_sizes,
            waits,
            stock_size,
            self._pile,
            self._history[:older],
            self._history[older:],
            self._rules,
            rng,
            turn,
            _PHASES[phase],
            played and tuple(map(card, played)),
            None if drawn is None else card(drawn),
            *counters,
        )


@lru_cache(maxsize=_EVENTS_REMEMBERED)
def _encode_event(event: Event) -> tuple[Any, ...]:
    kind, seat, cards, count, demand, top = event
    codes = bytes([card.code for card in cards])
    return kind, seat, codes, count, _DEMAND_CODES[demand], top and top.code


@lru_cache(maxsize=_EVENTS_REMEMBERED)
def _decode_event(pack: Pack, data: tuple[Any, ...]) -> Event:
    kind, seat, codes, count, demand, top = data
    cards = tuple([pack.by_code[code] for code in codes])
    on = None if top is None else pack.by_code[top]
    return Event(kind, seat, cards, count, _DEMANDS[demand], on)
