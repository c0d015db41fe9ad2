"""One seat's views of a game of Makao as plain data, for a strategy in another process."""

from collections.abc import Callable
from dataclasses import fields
from typing import Any, NamedTuple

from karty.core.streams import Stream
from karty.makao.cards.card import Card
from karty.makao.cards.effect import Effect
from karty.makao.cards.pack import pack_for
from karty.makao.engine.actions import DEMANDS
from karty.makao.engine.events import Event
from karty.makao.engine.history import History
from karty.makao.engine.turn import Phase
from karty.makao.engine.view import View
from karty.makao.rules import Rules

_EFFECT_FIELDS = [each.name for each in fields(Effect) if each.init]


class _Codec(NamedTuple):
    encode: Callable[[Any], Any]
    decode: Callable[[Any], Any]


class Wire:
    """Either end of the line. Both remember the history, so only its news is sent.

    A field of the view that has no codec here is plain data already, and travels as it is.
    """

    def __init__(self, rules: Rules) -> None:
        self._by_code = pack_for(rules).by_code
        self._events: list[Event] = []
        self._events_sent = 0
        card, cards = _Codec(_code, self._card), _Codec(_codes, self._cards)
        codecs = {
            **dict.fromkeys(("top", "drawn"), card),
            **dict.fromkeys(("hand", "pile", "played"), cards),
            "effect": _Codec(_encode_effect, lambda values: Effect(*values)),
            "phase": _Codec(lambda phase: phase and phase.value, lambda name: name and Phase(name)),
            "past": _Codec(self._encode_news, self._decode_news),
            "rules": _Codec(lambda _: None, lambda _: rules),
            "rng": _Codec(lambda _: None, lambda _: self._rng),
        }
        self._codecs = [(View._fields.index(name), codec) for name, codec in codecs.items()]

    def encode(self, view: View) -> list[Any]:
        data = list(view)
        for place, codec in self._codecs:
            data[place] = codec.encode(data[place])
        return data

    def decode(self, data: list[Any], rng: Stream) -> View:
        self._rng, values = rng, list(data)
        for place, codec in self._codecs:
            values[place] = codec.decode(values[place])
        return View._make(values)

    def _encode_news(self, past: History) -> list[tuple[Any, ...]]:
        news, self._events_sent = past.since(self._events_sent), len(past)
        return [
            (kind, seat, _codes(cards), count, DEMANDS.index(demand), _code(top))
            for kind, seat, cards, count, demand, top in news
        ]

    def _decode_news(self, news: list[tuple[Any, ...]]) -> History:
        self._events += [
            Event(kind, seat, self._cards(codes), count, DEMANDS[demand], self._card(top))
            for kind, seat, codes, count, demand, top in news
        ]
        return History(self._events)

    def _card(self, code: int | None) -> Card | None:
        return None if code is None else self._by_code[code]

    def _cards(self, codes: bytes) -> tuple[Card, ...]:
        return tuple([self._by_code[code] for code in codes])


def _code(card: Card | None) -> int | None:
    return None if card is None else card.code


def _codes(cards: tuple[Card, ...]) -> bytes:
    return bytes([card.code for card in cards])


def _encode_effect(effect: Effect) -> list[Any]:
    values = [getattr(effect, name) for name in _EFFECT_FIELDS]
    return [str(value) if isinstance(value, str) else value for value in values]
