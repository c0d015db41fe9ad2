"""This module converts between the kernel's observation and Python's view, in both directions."""

from collections.abc import Iterable
from typing import Any

from karty.compiled.jit import Record
from karty.compiled.makao.game.compile_rules import mask_of
from karty.compiled.makao.game.layout import DEMANDS, NO_CARD
from karty.compiled.makao.runs.traced import TracedGame, field_index
from karty.core.streams import Stream
from karty.makao.cards.card import Card
from karty.makao.cards.codes import NAMED_JOKERS
from karty.makao.cards.effect import Effect
from karty.makao.engine.actions import TURN_ACTIONS, Action
from karty.makao.engine.turn import Phase
from karty.makao.engine.view import COUNTERS, View, turn_of
from karty.makao.engine.wire import Wire
from karty.makao.rules import Rules

EFFECT_FIELDS = ("draw", "wait", "whos_next", "rank", "suit", "skip")
_PHASES = tuple(Phase)
_SEAT, _EFFECT = field_index("seat"), slice(field_index("draw"), field_index("skip") + 1)
_DEMANDS: tuple[Any, ...] = DEMANDS


def card_sets(cards: Iterable[Card]) -> tuple[int, int, int]:
    """Return the set of these cards, the set of those that come twice, and the count of jokers."""
    once = twice = jokers = 0
    for card in cards:
        if card.is_joker:
            jokers += 1
        else:
            twice |= once & 1 << card.code
            once |= 1 << card.code
    return once, twice, jokers


def effect_from(draw: int, wait: int, whos_next: int, rank: int, suit: int, skip: int) -> Effect:
    """Return the pending effect that an observation's `EFFECT_FIELDS` stand for."""
    return Effect(draw, wait, whos_next, _DEMANDS[rank], _DEMANDS[suit], False, skip)


def fill_observation(seen: Record, view: View) -> None:
    """Fill in an `OBSERVATION` record, except for `known`, from the view of the seat on turn."""
    assert view.phase is not None
    effect, seats = view.effect, len(view.hand_sizes)
    seen["hand"], seen["doubles"], seen["jokers"] = card_sets(view.hand)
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
    """A `GameReader` presents the kernel's current game as the Python engine's objects."""

    def __init__(self, rules: Rules, seats: int, game: Record) -> None:
        """Start tracing the compiled `game`, so that its views and actions can be read."""
        self._rules, self._game = rules, TracedGame(game, seats)
        self._streams = game["memories"]["rng"]
        self.start_game()

    def start_game(self) -> None:
        """Forget the previous game's history and random streams."""
        self._wire: Wire | None = None
        """The decoder of views. One serves all the seats, since they have the same history."""
        self._entries, self._actions = bytearray(), bytearray()
        self._rngs: dict[int, Stream] = {}

    def effect(self) -> Effect:
        """Return the pending effect."""
        return effect_from(*self._game.seen[_EFFECT].tolist())

    def view(self) -> View:
        """Return the view of the seat on turn."""
        game, seat = self._game, self._game.seen[_SEAT]
        if seat not in self._rngs:
            self._rngs[seat] = Stream(int(self._streams[seat]))
        self._wire = self._wire or Wire(self._rules)
        news, self._entries = self._entries + game.take_entries(), bytearray()
        return self._wire.decode(game.encoded(news), self._rngs[seat])

    def actions(self) -> list[Action]:
        """Return all the actions of the game so far, except for the calls of "makao"."""
        self.make_room()
        return [TURN_ACTIONS[number] for number in self._actions]

    def make_room(self) -> None:
        """Move the actions and the events out of the trace into this reader, to free the trace."""
        self._entries += self._game.take_entries()
        self._actions += self._game.take_actions()
