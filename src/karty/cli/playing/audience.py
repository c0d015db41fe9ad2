"""This module tracks who is looking at the screen, and so which events may be shown on it."""

from collections.abc import Callable, Sequence

from karty.cli.screens.base import GameScreen
from karty.core.match import Match
from karty.lab.event_feed import EventFeed, News
from karty.text.dialogue import Dialogue
from karty.text.words import refusal

_RECENT_EVENTS = 6
"""The number of past events that are shown again when a game is resumed."""


class Audience:
    """An `Audience` narrates a game's events to the people who watch the screen together.

    It serves one person, who always sees their own hidden cards, or several people who have no
    secrets from each other.
    """

    def __init__(self, screen: GameScreen, match: Match, people: Sequence[int]) -> None:
        """Prepare to narrate `match` on `screen`, as the seats in `people` together see it."""
        self._screen, self._feed = screen, EventFeed(match, people)

    def skip_to_recent(self) -> None:
        """Skip all but the last few events, so that a resumed game is not narrated in full."""
        self._feed.skip_all_but(_RECENT_EVENTS)

    def before_asking(self, seat: int) -> None:
        """Update the screen for the person in `seat`, who is about to be asked for a move."""
        self.catch_up()

    def leave(self) -> None:
        """Remove any hidden cards from the screen as play stops. This class has none to remove."""

    def catch_up(self) -> None:
        """Narrate the events that have not been shown yet."""
        self._screen.narrate(self._feed.news())


class SharedKeyboard(Audience):
    """A `SharedKeyboard` narrates a game to several people who hide their cards from each other.

    The screen is cleared whenever the keyboard changes hands.
    """

    def __init__(
        self, screen: GameScreen, match: Match, people: Sequence[int], help: Callable[[], str]
    ) -> None:
        """Prepare to narrate `match` to the seats in `people`, who take turns at one keyboard.

        `help` returns the text to show if someone asks for help at a prompt.
        """
        super().__init__(screen, match, ())
        self._holder: int | None = None
        """The seat of the person who has the keyboard, or None while everyone may look."""
        self._own_feeds = {seat: EventFeed(match, [seat]) for seat in people}
        self._public_feed = EventFeed(match, ())
        self._dialogue = Dialogue(screen, help)

    def skip_to_recent(self) -> None:
        """Skip all but the last few events, both in the public narration and in each person's."""
        super().skip_to_recent()
        for feed in self._own_feeds.values():
            feed.skip_all_but(_RECENT_EVENTS)

    def before_asking(self, seat: int) -> None:
        """Hand the keyboard to the person in `seat`, and show the events that they may see."""
        if seat != self._holder:
            self.catch_up()
            self._wait_for_enter(
                self._screen.words.say("play.hand_over", name=self._screen.names[seat])
            )
            self._screen.terminal.clear()
            self._holder = seat
        self._narrate_to_holder(self._own_feeds[seat].news())

    def catch_up(self) -> None:
        """Take the keyboard from whoever has it, and narrate the public events not yet shown."""
        if self._holder is not None:
            self._take_keyboard_from(self._holder)
        super().catch_up()

    def leave(self) -> None:
        """Clear the screen as play stops, if it still shows someone's cards."""
        if self._holder is not None:
            self._screen.terminal.clear()

    def _narrate_to_holder(self, news: News) -> None:
        """Narrate the events to the person who has the keyboard, without pauses."""
        with self._screen.terminal.without_pauses():
            self._screen.narrate(news)

    def _take_keyboard_from(self, seat: int) -> None:
        """Clear the screen, after letting the person in `seat` read any new private events."""
        news, public = self._own_feeds[seat].news(), self._public_feed.news().history
        unseen = news.events
        # An event may hold something private, such as the card that was just drawn.
        if unseen and unseen != public[-len(unseen) :]:
            self._narrate_to_holder(news)
            self._wait_for_enter(self._screen.words.say("play.hide"))
        self._screen.terminal.clear()
        self._holder = None

    def _wait_for_enter(self, prompt: str) -> None:
        """Show the prompt until the person presses Enter on an empty line."""

        def read(answer: str) -> None:
            if answer:
                raise refusal("play.refusal.enter")

        self._dialogue.ask(prompt, read)
