"""Makao for the page."""

from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar

from karty.makao.engine.actions import END, Call, Play, parse_action
from karty.makao.engine.events import Event, merged
from karty.makao.engine.state import State
from karty.makao.engine.turn import DEMAND, FURTHER, START
from karty.text.words import refusal
from karty.web.tables.protocol import Json, Level
from karty.web.tables.screens.screen import Screen, texts

_PILE_SHOWN = 4
_TIME_TO_SAY_MAKAO = 2.5


class MakaoScreen(Screen):
    bots: ClassVar[Mapping[Level, str]] = {
        "easy": "random",
        "medium": "heuristic",
        "hard": "expert",
    }
    ceilings: ClassVar[Mapping[str, int]] = {"max_turns": 1000}

    def view(self, match: State, seat: int | None) -> Json:
        view = match.view(seat)
        effect = view.effect
        return {
            "hand": texts(sorted(view.hand)),
            "hand_sizes": view.hand_sizes,
            "waits": view.waits,
            "stock_size": view.stock_size,
            "pile": texts(view.pile[-_PILE_SHOWN:]),
            "pile_size": len(view.pile),
            "effect": {
                "draw": effect.draw,
                "wait": effect.wait,
                "backwards": effect.whos_next < 0,
                "demand": effect.rank or effect.suit,
            },
            "phase": view.phase,
            "drawn": view.drawn and str(view.drawn),
            "catchable": view.catchable,
            "out": view.out,
        }

    def open_view(self, match: State) -> Json:
        return self.view(match, None) | {"hands": [texts(sorted(hand)) for hand in match.hands]}

    def is_private(self, match: State) -> bool:
        # A turn stops halfway only if its player holds, or has drawn, a card that fits.
        return not match.is_over and match.view(match.seat).phase is not START

    def pause(self, match: State) -> float:
        return _TIME_TO_SAY_MAKAO if match.view(None).catchable else 1

    def is_call(self, action: str) -> bool:
        return isinstance(parse_action(action), Call)

    def choices(self, match: State, actions: Sequence[str]) -> Json:
        """Tries the cards on a copy, so the answer comes from the one legality check."""
        seat, trial = match.seat, match.copy()
        for count, action in enumerate(actions):
            if not isinstance(parse_action(action), Play):
                raise refusal("common.refusal.one_move")
            if count and trial.view(seat).phase is not FURTHER:
                match.copy().apply_move(actions[: count + 1])  # Raises, with the reason.
            trial.apply(action)
        further = trial.legal_actions() if trial.view(seat).phase is FURTHER else []
        if END in further:
            trial.apply(END)
        return {
            "further": [action for action in further if action is not END],
            "may_stop": not further or END in further,
            "demands": trial.legal_actions() if trial.view(seat).phase is DEMAND else [],
            "makao": len(match.view(seat).hand) - len(actions) == 1,
        }

    def sentences(self, events: Sequence[Event]) -> Iterable[Event]:
        return merged(events)

    def details(self, event: Event) -> Json:
        cards = () if event.kind == "reshuffle" else event.cards
        return {"cards": texts(cards), "count": event.count, "demand": event.demand}
