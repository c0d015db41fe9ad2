"""Oczko and Blackjack in the terminal."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator
from functools import cached_property

from karty.cli.screens.base import GameScreen, Hands
from karty.cli.screens.feed import News
from karty.core.match import Outcome
from karty.text.dialogue import sentences
from karty.twentyone.events import Event
from karty.twentyone.explanation import twentyone_help
from karty.twentyone.keyboard import hand_in_words
from karty.twentyone.view import View

_STYLES = {"score": "green", "no_score": "green", "take_bust": "yellow"}


class TwentyOneScreen(GameScreen):
    default_table = ("counting", "human", "optimal")
    default_rounds = 5

    @cached_property
    def _points_before(self) -> dict[int, Counter[int | None]]:
        """By round. Kept, so that no round counts the whole game again."""
        return {1: Counter()}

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

    def narrate(self, news: News) -> None:
        told = list(_whole_turns(news.events))
        if told and told[-1].kind == "take":
            told.pop()  # A person is about to be shown the hand, and asked again.
        for event in told:
            if event.seat != self.you:
                self.terminal.pause()
            if event.kind == "round":
                self._start_round(event.number, news)
            else:
                self.terminal.say(self._sentence(event), _STYLES.get(event.kind, ""))

    def show_table(self, view: View, hands: Hands, seen_by: Container[int]) -> None:
        """Nothing lies on the table that the turns themselves do not tell."""

    def show_turn(self, number: int, news: News, hand: str | None) -> None:
        margin = str(number)
        for event in _whole_turns(news.events):
            if event.kind != "round":
                self.terminal.say(f"{margin:>4}\t{self._sentence(event)}")
            elif self.rounds > 1:
                self._start_round(event.number, news)
            margin = ""

    def show_standings(self, hands: Hands, outcome: Outcome, seen_by: Container[int]) -> None:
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

    def _start_round(self, number: int, news: News) -> None:
        say = self.words.say
        if number > 1:
            points = self._count_points(number, news)
            scores = [f"{self.name(seat)} {points[seat]}" for seat in range(len(self.names))]
            self.terminal.say(f"{say('twentyone.table.score')}: {', '.join(scores)}", "bold")
        self.terminal.print()
        self.terminal.rule(say("twentyone.table.round", count=number, rounds=self.rounds))

    def _count_points(self, number: int, news: News) -> Counter[int | None]:
        """The points before a round that starts in the `news`, counted back to a known round."""
        history, known = news.history, self._points_before
        place = history.index(Event("round", number=number), news.places.start)
        gained: Counter[int | None] = Counter()
        while True:
            event = history[place]
            assert isinstance(event, Event)
            if event.kind == "round" and event.number in known:
                return known.setdefault(number, known[event.number] + gained)
            if event.kind == "score":
                gained[event.seat] += 1
            place -= 1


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
