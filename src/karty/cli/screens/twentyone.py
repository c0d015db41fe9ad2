"""This module shows Oczko and Blackjack in the terminal."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator
from functools import cached_property

from karty.cli.screens.base import GameScreen, Hands
from karty.core.match import Outcome
from karty.lab.event_feed import News
from karty.text.dialogue import sentences
from karty.twentyone.events import Event
from karty.twentyone.explanation import twentyone_help
from karty.twentyone.keyboard import hand_in_words
from karty.twentyone.view import View

_EVENT_STYLES = {"score": "green", "no_score": "green", "take_bust": "yellow"}


class TwentyOneScreen(GameScreen):
    """A `TwentyOneScreen` shows a game of Oczko or Blackjack as sentences, round by round."""

    default_table = ("counting", "human", "optimal")
    default_rounds = 5

    @cached_property
    def _points_before(self) -> dict[int, Counter[int | None]]:
        """Return the cache of each seat's points before a round, keyed by the round's number.

        The cache saves each round from counting the whole game again.
        """
        return {1: Counter()}

    @property
    def has_secrets(self) -> bool:
        """Return whether the players hide their cards from each other under these rules."""
        return not self.rules.open_cards

    def welcome(self) -> str:
        """Return the line that gives the aim and the cards' values, shown before the first game."""
        return self.words.say("twentyone.table.welcome", **self.rules.as_dict())

    def help(self) -> str:
        """Return the help text for a person who plays Oczko or Blackjack under these rules."""
        return twentyone_help(self.rules, self.words)

    def show(self, view: View) -> None:
        """Describe the hand of the person who is about to be asked whether to take a card."""
        assert view.seat is not None
        name = "" if view.seat == self.you else f"{self.names[view.seat]}: "
        self.terminal.say(f" \t{name}{sentences(hand_in_words(view, self.words))}", "cyan")

    def narrate(self, news: News) -> None:
        """Print a sentence for each new turn or result, and a heading for each new round."""
        events = list(_merge_takes(news.events))
        if events and events[-1].kind == "take":
            events.pop()  # A person is about to be shown the hand, and asked again.
        for event in events:
            if event.seat != self.you:
                self.terminal.pause()
            if event.kind == "round":
                self._start_round(event.number, news)
            else:
                self.terminal.say(self._sentence(event), _EVENT_STYLES.get(event.kind, ""))

    def show_table(self, view: View, hands: Hands, seen_by: Container[int]) -> None:
        """Print nothing, since the narrated turns already say all that lies on the table."""

    def show_turn(self, number: int, news: News, hand: str | None) -> None:
        """Print the events of one turn of a replay, with the turn's number in the margin."""
        margin = str(number)
        for event in _merge_takes(news.events):
            if event.kind != "round":
                self.terminal.say(f"{margin:>4}\t{self._sentence(event)}")
            elif self.rounds > 1:
                self._start_round(event.number, news)
            margin = ""

    def show_standings(self, hands: Hands, outcome: Outcome, seen_by: Container[int]) -> None:
        """Print the players in finishing order, each with their points."""
        self.terminal.columns(
            (
                self.label(seat, f"{outcome.places[seat]}. "),
                self.words.say("twentyone.table.points", count=outcome.scores[seat]),
            )
            for seat in sorted(range(len(self.names)), key=outcome.places.__getitem__)
        )

    def winners(self, outcome: Outcome) -> list[int]:
        """Return the seats that finished in first place, which several may share."""
        return [seat for seat, place in enumerate(outcome.places) if place == 1]

    def _sentence(self, event: Event) -> str:
        """Return the sentence that describes the event."""
        return sentences([self.words.event(event, self.names, self.you)])

    def _start_round(self, number: int, news: News) -> None:
        """Print the heading of round `number`, after the score so far unless it is the first."""
        say = self.words.say
        if number > 1:
            points = self._count_points(number, news)
            scores = [f"{self.name(seat)} {points[seat]}" for seat in range(len(self.names))]
            self.terminal.say(f"{say('twentyone.table.score')}: {', '.join(scores)}", "bold")
        self.terminal.print()
        self.terminal.rule(say("twentyone.table.round", count=number, rounds=self.rounds))

    def _count_points(self, number: int, news: News) -> Counter[int | None]:
        """Return each seat's points before round `number`, which must start within `news`.

        The points are counted backwards through the history, as far as a round that is in the
        cache.
        """
        history, known = news.history, self._points_before
        place = history.index(Event("round", number=number), news.indices.start)
        gained: Counter[int | None] = Counter()
        while True:
            event = history[place]
            assert isinstance(event, Event)
            if event.kind == "round" and event.number in known:
                return known.setdefault(number, known[event.number] + gained)
            if event.kind == "score":
                gained[event.seat] += 1
            place -= 1


def _merge_takes(events: Iterable[Event]) -> Iterator[Event]:
    """Yield the events, with each seat's run of "take" events merged into the event that ends it.

    For example, two takes and a "bust" become one "take_bust" event with both cards. A run that has
    not ended yet becomes a single "take" event.
    """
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
