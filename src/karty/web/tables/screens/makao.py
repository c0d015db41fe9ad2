"""This module presents Makao and its relatives to the page."""

from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar

from karty.core.options import Value
from karty.makao.cards.faces import faces_for
from karty.makao.engine.actions import (
    END,
    MAKAO_CALLS,
    PASS,
    Ask,
    Call,
    Play,
    SayMakao,
    parse_action,
)
from karty.makao.engine.events import Event, merge_runs
from karty.makao.engine.state import State
from karty.makao.engine.turn import DEMAND, DRAWN, FURTHER, START
from karty.makao.engine.view import View, turn_of
from karty.makao.rules import Rules
from karty.text.sections import Paragraph, Section
from karty.text.words import Words, capitalised, refusal
from karty.web.tables.protocol import CardChange, Json
from karty.web.tables.screens import makao_functions
from karty.web.tables.screens.screen import WebScreen, texts

_PILE_SHOWN = 4
_TIME_TO_SAY_MAKAO = 2.5
_TIME_TO_DRAW_AGAIN = 0.5


class MakaoWebScreen(WebScreen):
    """A `MakaoWebScreen` turns Makao's positions, moves and events into data for the page."""

    bots: ClassVar[Mapping[str, str]] = {
        "easy": "random",
        "medium": "heuristic",
        "hard": "expert",
        "master": "brisk-master",
    }
    ceilings: ClassVar[Mapping[str, int]] = {"max_turns": 1000}

    def view(self, match: State, seat: int | None) -> Json:
        """Return what `seat` sees: its hand, the pile, the effect in force and public counts."""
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
            "turns": view.turns,
            "direction": view.direction,
            "draws": view.draws,
            "draw_limit": view.rules.draw_limit,
            "call": view.rules.call,
            "decline": _decline_button(view),
        }

    def open_views(self, match: State) -> list[Json]:
        """Return the viewer's one frame for this position, with every hand shown."""
        return [self.view(match, None) | {"hands": [texts(sorted(hand)) for hand in match.hands]}]

    def move_text(self, match: State, move: Sequence[str], words: Words) -> str:
        """Describe a move in the words of the page's buttons: its cards, demand, call or pass."""
        parts = []
        for action in map(parse_action, move):
            if isinstance(action, Play):
                card = words.card(action.removeprefix("*"))
                is_joker = action.startswith("*")
                parts.append(words.say("web.card.joker_as", name=card) if is_joker else card)
            elif isinstance(action, Ask):
                parts.append(words.move([action]))
            elif isinstance(action, SayMakao):
                parts.append(words.say(f"web.makao.call.{match.rules.call}"))
            elif action is PASS or not parts:
                button, count = _decline_button(match.view(match.seat))
                parts.append(words.say(f"web.makao.decline.{button}", count=count))
        return capitalised(", ".join(parts))

    def moment_text(self, match: State, words: Words) -> str:
        """Return a label with the number of the current turn, counted from 1."""
        return words.say("web.makao.turn", number=match.outcome().turns + 1)

    def hint_heading(self, match: State, words: Words) -> str:
        """Return the heading of a hint. Once a seat is out, the chances are to be the next one."""
        return words.say(f"web.makao.{'chances_next' if self.finished_seats(match) else 'chances'}")

    def finished_seats(self, match: State) -> Sequence[int]:
        """Return the seats that have played their last card, in the order in which they did."""
        return match.view(None).out

    def with_call(self, match: State, move: Sequence[str]) -> tuple[str, ...]:
        """Return the move with "Makao!" at its end if that call is due, and without it if not."""
        actions = [each for each in map(parse_action, move) if not isinstance(each, SayMakao)]
        cards = sum(isinstance(action, Play) for action in actions)
        is_due = cards and turn_of(match.view(match.seat)).is_call_due(cards)
        return (*actions, MAKAO_CALLS[match.seat]) if is_due else tuple(actions)

    def functions(self, rules: Rules, words: Words) -> Json:
        """Return what each card does under these rules, and the functions that can be chosen."""
        return makao_functions.form(rules, words)

    def instructions(self, rules: Rules, words: Words) -> Section:
        """Return the section of "How to play" about the taps and keys that these rules need."""
        is_needed = {
            "card": True,
            "several": rules.multiple != "single",
            "sign": any(card.function for card in faces_for(rules)),
            "call": rules.has_call,
        }
        needed = [part for part in is_needed if is_needed[part]]
        call = words.say(f"web.makao.call.{rules.call}") if rules.has_call else ""
        taps = [words.say(f"web.makao.taps.{part}", button=call) for part in needed]
        keys = [words.say(f"web.makao.keys.{part}") for part in needed if part != "sign"]
        paragraphs = Paragraph(" ".join(taps)), Paragraph(" ".join(keys))
        return Section(words.say("web.howto.table"), paragraphs)

    def options_for(self, change: CardChange, rules: Rules, usual: Rules) -> dict[str, Value]:
        """Return the option values that make this change to a card under `rules`."""
        return makao_functions.options_after(change, rules, usual)

    def is_private(self, match: State) -> bool:
        """Return whether a turn is half done, which the other seats must not find out."""
        # A turn stops halfway only if its player holds, or has drawn, a card that fits.
        return not match.is_over and match.view(match.seat).phase is not START

    def pause(self, match: State) -> float:
        """Return a bot's relative pause: long if a player can be caught, short between draws."""
        view = match.view(None)
        if view.catchable:
            return _TIME_TO_SAY_MAKAO
        return _TIME_TO_DRAW_AGAIN if view.draws else 1

    def is_call(self, action: str) -> bool:
        """Return whether the action is a call, such as "Makao!", which may be made out of turn."""
        return isinstance(parse_action(action), Call)

    def choices(self, match: State, actions: Sequence[str]) -> Json:
        """Return what may follow these cards in one move: more cards, stopping, demands, a call.

        The cards are tried on a copy, so the answer comes from the engine's one legality check.
        """
        seat, trial = match.seat, match.copy()
        for count, action in enumerate(actions):
            if not isinstance(parse_action(action), Play):
                raise refusal("common.refusal.one_move")
            if count and trial.view(seat).phase is not FURTHER:
                match.copy().apply_move(actions[: count + 1])  # This raises, with the reason.
            trial.apply(action)
        further = trial.legal_actions() if trial.view(seat).phase is FURTHER else []
        if END in further:
            trial.apply(END)
        return {
            "further": [action for action in further if action is not END],
            "may_stop": not further or END in further,
            "demands": trial.legal_actions() if trial.view(seat).phase is DEMAND else [],
            "makao": turn_of(match.view(seat)).is_call_due(len(actions)),
        }

    def merge_events(self, events: Sequence[Event]) -> Iterable[Event]:
        """Return the events, with each run of plays or of draws by one seat merged into one."""
        return merge_runs(events)

    def event_details(self, event: Event) -> Json:
        """Return an event's cards, count and demand for the page. A reshuffle shows no cards."""
        cards = () if event.kind == "reshuffle" else event.cards
        return {"cards": texts(cards), "count": event.count, "demand": event.demand}


def _decline_button(view: View) -> tuple[str, int]:
    """Return the text code and the number for the button that plays no card, or no more."""
    effect = view.effect
    if view.phase is START and effect.wait:
        return "wait", effect.wait
    if view.phase is START and effect.draw:
        return "take", effect.draw
    if view.phase is DRAWN and effect.draw > 1:
        return "take", effect.draw - 1
    if view.phase is DRAWN:
        return ("keep" if view.drawn else "end"), 0
    if view.phase is FURTHER:
        return "end", 0
    can_draw = view.stock_size or len(view.pile) > 1
    return ("draw" if can_draw else "pass"), 0
