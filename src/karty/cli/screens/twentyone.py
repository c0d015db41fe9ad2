"""Oczko and Blackjack in the terminal."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from typing import Any

from karty.cli.screens.base import GameScreen
from karty.core.match import Match, Outcome
from karty.text.dialogue import sentences
from karty.twentyone.events import Event
from karty.twentyone.explanation import twentyone_help
from karty.twentyone.human import hand_in_words
from karty.twentyone.view import View

_STYLES = {"score": "green", "no_score": "green", "take_bust": "yellow"}


class TwentyOneScreen(GameScreen):
    default_table = ("counting", "human", "optimal")
    default_rounds = 5

    @property
    def has_secrets(self) -> bool:
        return not self.rules.open_cards

    def welcome(self) -> str:
        return self.words.say("twentyone.table.welcome", **self.rules.as_dict())

    def help(self) -> str:
        return twentyone_help(self.rules, self.words)

    def show(self, view: View) -> None:
        assert view.seat is not None
        name = "" if view.seat == self.you else f"{self.names[view.seat]}: "
        self.terminal.say(f" \t{name}{sentences(hand_in_words(view, self.words))}", "cyan")

    def narrate(self, events: Sequence[Any], fresh: int) -> None:
        told = list(_whole_turns(events[fresh:]))
        if told and told[-1].kind == "take":
            told.pop()  # A person is about to be shown the hand, and asked again.
        for event in told:
            if event.seat != self.you:
                self.terminal.pause()
            if event.kind == "round":
                self._start_round(event.number, events)
            else:
                self.terminal.say(self._sentence(event), _STYLES.get(event.kind, ""))

    def show_table(self, match: Match, seen_by: Container[int]) -> None:
        """Nothing lies on the table that the turns themselves do not tell."""

    def show_turn(self, number: int, events: Sequence[Any], fresh: int, hand: str | None) -> None:
        margin = str(number)
        for event in _whole_turns(events[fresh:]):
            if event.kind != "round":
                self.terminal.say(f"{margin:>4}\t{self._sentence(event)}")
            elif self.rounds > 1:
                self._start_round(event.number, events)
            margin = ""

    def show_standings(self, match: Match, outcome: Outcome, seen_by: Container[int]) -> None:
        self.terminal.columns(
            (
                self.label(seat, f"{outcome.places[seat]}. "),
                self.words.say("twentyone.table.points", count=outcome.scores[seat]),
            )
            for seat in sorted(range(len(self.names)), key=outcome.places.__getitem__)
        )

    def winners(self, outcome: Outcome) -> list[int]:
        return [seat for seat, place in enumerate(outcome.places) if place == 1]

    def _sentence(self, event: Event) -> str:
        return sentences([self.words.event(event, self.names, self.you)])

    def _start_round(self, number: int, events: Sequence[Event]) -> None:
        say = self.words.say
        if number > 1:
            earlier = events[: events.index(Event("round", number=number))]
            points = Counter(event.seat for event in earlier if event.kind == "score")
            scores = [f"{self.name(seat)} {points[seat]}" for seat in range(len(self.names))]
            self.terminal.say(f"{say('twentyone.table.score')}: {', '.join(scores)}", "bold")
        self.terminal.print()
        self.terminal.rule(say("twentyone.table.round", count=number, rounds=self.rounds))


def _whole_turns(events: Iterable[Event]) -> Iterator[Event]:
    """The cards that a seat took in a row become one event with the way in which it stopped."""
    taken: Event | None = None
    for event in events:
        cards = taken.cards if taken else ()
        if event.kind == "take":
            taken = event._replace(cards=cards + event.cards)
        elif taken:
            taken = None
            yield event._replace(kind=f"take_{event.kind}", cards=cards)
        else:
            yield event
    if taken:
        yield taken


SCREEN = TwentyOneScreen
