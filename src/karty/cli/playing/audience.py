"""Who is looking at the screen, and so what may be shown on it."""

from collections.abc import Callable, Sequence

from karty.cli.screens.base import GameScreen
from karty.core.match import Match
from karty.text.dialogue import Dialogue
from karty.text.words import refusal

_RECENT = 6


class Audience:
    """One person, who always sees their own secrets; or several who have none from each other."""

    def __init__(self, screen: GameScreen, match: Match, people: Sequence[int]) -> None:
        self._screen, self._match, self._people = screen, match, people
        self._told = 0

    def skip_to_recent(self) -> None:
        """In a resumed game, tell again only the last few things that happened."""
        self._told = max(len(self._match.events(self._people)) - _RECENT, 0)

    def call(self, seat: int) -> None:
        """The person in `seat` is about to be asked."""
        self.catch_up()

    def leave(self) -> None:
        """The game is being put aside."""

    def catch_up(self) -> None:
        """Tell what has happened since the last time."""
        events = self._match.events(self._people)
        self._screen.narrate(events, self._told)
        self._told = len(events)


class SharedKeyboard(Audience):
    """Several people with hidden cards. The screen is wiped as the keyboard changes hands."""

    def __init__(
        self, screen: GameScreen, match: Match, people: Sequence[int], help: Callable[[], str]
    ) -> None:
        super().__init__(screen, match, ())
        self._holder: int | None = None
        self._told_to = dict.fromkeys(people, 0)
        self._dialogue = Dialogue(screen, help)

    def skip_to_recent(self) -> None:
        super().skip_to_recent()
        for seat in self._told_to:
            self._told_to[seat] = max(len(self._match.events([seat])) - _RECENT, 0)

    def call(self, seat: int) -> None:
        if seat != self._holder:
            self.catch_up()
            self._wait(self._screen.words.say("play.hand_over", name=self._screen.names[seat]))
            self._screen.terminal.clear()
            self._holder = seat
        self._tell_holder(seat)

    def catch_up(self) -> None:
        if self._holder is not None:
            self._take_keyboard_from(self._holder)
        super().catch_up()

    def leave(self) -> None:
        if self._holder is not None:
            self._screen.terminal.clear()

    def _tell_holder(self, seat: int) -> None:
        events = self._match.events([seat])
        with self._screen.terminal.at_once():
            self._screen.narrate(events, self._told_to[seat])
        self._told_to[seat] = len(events)

    def _take_keyboard_from(self, seat: int) -> None:
        unseen = self._match.events([seat])[self._told_to[seat] :]
        public = self._match.events(())
        if unseen and unseen != public[-len(unseen) :]:  # Such as the card that was just drawn.
            self._tell_holder(seat)
            self._wait(self._screen.words.say("play.hide"))
        self._told_to[seat] = len(self._match.events([seat]))
        self._screen.terminal.clear()
        self._holder = None

    def _wait(self, prompt: str) -> None:
        def read(answer: str) -> None:
            if answer:
                raise refusal("play.refusal.enter")

        self._dialogue.ask(prompt, read)
