"""A recorded game, turn by turn, as one onlooker may see it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple, Self

from karty.cli.output import progress_bar
from karty.cli.screens.base import Hands
from karty.cli.screens.feed import EventFeed, News
from karty.core.errors import whole_number
from karty.core.match import SeatView
from karty.lab.mistakes import Mistake, costliest_mistakes
from karty.lab.records import Record
from karty.text.words import Words


class ReviewedTurn(NamedTuple):
    """What one seat did at a stretch. Turn 0 is the deal."""

    number: int
    seat: int | None
    actions: list[str]
    mistakes: list[Mistake]
    news: News
    view: SeatView
    """A spectator's, as the turn left the table."""
    hands: Hands


@dataclass(frozen=True)
class GameReview:
    record: Record
    seat: int | None
    """Through whose eyes; None for all hands open."""
    mistakes: list[Mistake] | None
    """The costliest first; None if the game was not analysed."""

    @classmethod
    def of(cls, record: Record, seat: int | None, words: Words, *, analyse: bool) -> Self:
        if seat is not None:
            whole_number("The seat", seat, 0, len(record.players) - 1)
        if not analyse:
            return cls(record, seat, None)
        judged = None if seat is None else [seat]
        with progress_bar(words.say("play.replay.analysing")) as advance:
            return cls(record, seat, costliest_mistakes(record, judged, progress=advance))

    @property
    def seen_by(self) -> Sequence[int]:
        return range(len(self.record.players)) if self.seat is None else [self.seat]

    def turns(self) -> Iterator[ReviewedTurn]:
        actions = self.record.actions()
        number = start = turns_taken = 0
        steps = self.record.steps()
        match = next(steps)  # One object, which each step moves on.
        feed = EventFeed(match, self.seen_by)
        for done, _ in enumerate(chain([match], steps)):
            seat = actions[done - 1][0] if done else None
            goes_on = done < len(actions) and actions[done][0] == seat
            # A seat may have two turns in a row; what it calls out belongs to the one before.
            is_call = goes_on and actions[done][1] not in match.legal_actions()
            if goes_on and (is_call or match.outcome().turns == turns_taken):
                continue
            mistakes = [each for each in self.mistakes or () if start <= each.step < done]
            taken = [action for _, action in actions[start:done]]
            yield ReviewedTurn(
                number, seat, taken, mistakes, feed.news(), match.view(None), match.hands
            )
            number, start = number + 1, done
            turns_taken = match.outcome().turns
