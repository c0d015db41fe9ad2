"""Who is looking at the screen, and so what may be shown on it."""

from collections.abc import Callable, Sequence

from karty.cli.screens.base import GameScreen
from karty.cli.screens.feed import EventFeed, News
from karty.core.match import Match
from karty.text.dialogue import Dialogue
from karty.text.words import refusal

_RECENT = 6


class Audience:
    """One person, who always sees their own secrets; or several who have none from each other."""

    def __init__(self, screen: GameScreen, match: Match, people: Sequence[int]) -> None:
        self._screen, self._feed = screen, EventFeed(match, people)

    def skip_to_recent(self) -> None:
        """In a resumed game, tell again only the last few things that happened."""
        self._feed.skip_all_but(_RECENT)

    def call(self, seat: int) -> None:
        """The person in `seat` is about to be asked."""
        self.catch_up()

    def leave(self) -> None:
        """The game is being put aside."""

    def catch_up(self) -> None:
        """Tell what has happened since the last time."""
        self._screen.narrate(self._feed.news())


class SharedKeyboard(Audience):
    """Several people with hidden cards. The screen is wiped as the keyboard changes hands."""

    def __init__(
        self, screen: GameScreen, match: Match, people: Sequence[int], help: Callable[[], str]
    ) -> None:
        super().__init__(screen, match, ())
        self._holder: int | None = None
        self._own_feeds = {seat: EventFeed(match, [seat]) for seat in people}
        self._public_feed = EventFeed(match, ())
        self._dialogue = Dialogue(screen, help)

    def skip_to_recent(self) -> None:
        super().skip_to_recent()
        for feed in self._own_feeds.values():
            feed.skip_all_but(_RECENT)

    def call(self, seat: int) -> None:
        if seat != self._holder:
            self.catch_up()
            self._wait(self._screen.words.say("play.hand_over", name=self._screen.names[seat]))
            self._screen.terminal.clear()
            self._holder = seat
        self._tell_holder(self._own_feeds[seat].news())

    def catch_up(self) -> None:
        if self._holder is not None:
            self._take_keyboard_from(self._holder)
        super().catch_up()

    def leave(self) -> None:
        if self._holder is not None:
            self._screen.terminal.clear()

    def _tell_holder(self, news: News) -> None:
        with self._screen.terminal.at_once():
            self._screen.narrate(news)

    def _take_keyboard_from(self, seat: int) -> None:
        news, public = self._own_feeds[seat].news(), self._public_feed.news().history
        unseen = news.events
        if unseen and unseen != public[-len(unseen) :]:  # Such as the card that was just drawn.
            self._tell_holder(news)
            self._wait(self._screen.words.say("play.hide"))
        self._screen.terminal.clear()
        self._holder = None

    def _wait(self, prompt: str) -> None:
        def read(answer: str) -> None:
            if answer:
                raise refusal("play.refusal.enter")

        self._dialogue.ask(prompt, read)
