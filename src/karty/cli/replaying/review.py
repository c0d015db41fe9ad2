"""This module splits a recorded game into turns, as one seat or an all-seeing viewer sees them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple, Self

from karty.cli.output import progress_bar
from karty.cli.screens.base import Hands
from karty.core.errors import whole_number
from karty.core.match import SeatView
from karty.lab.event_feed import EventFeed, News
from karty.lab.mistakes import Mistake, costliest_mistakes
from karty.lab.records import Record, RecordedFault
from karty.lab.records.stand_ins import movers_at
from karty.text.words import Words


class ReviewedTurn(NamedTuple):
    """A `ReviewedTurn` holds all that one seat did before play passed on. Turn 0 is the deal."""

    number: int
    seat: int | None
    actions: list[str]
    mistakes: list[Mistake]
    news: News
    view: SeatView
    """A spectator's view of the table after the turn."""
    hands: Hands
    first_step: int
    """The index of the turn's first action. It is -1 for the deal."""
    faults: list[RecordedFault]
    """The faults that were committed right after these actions."""


@dataclass(frozen=True)
class GameReview:
    """A `GameReview` holds a recorded game, the seat from which it is seen, and its mistakes."""

    record: Record
    seat: int | None
    """The seat whose view is shown, or None to show all hands."""
    mistakes: list[Mistake] | None
    """The game's mistakes, the costliest first, or None if the game was not analysed."""

    @classmethod
    def of(cls, record: Record, seat: int | None, words: Words, *, analyse: bool) -> Self:
        """Create the review of a record as `seat` saw it. With `analyse`, find the mistakes too.

        If a seat is given, only that seat's moves are analysed.
        """
        if seat is not None:
            whole_number("The seat", seat, 0, len(record.players) - 1)
        if not analyse:
            return cls(record, seat, None)
        judged = None if seat is None else [seat]
        with progress_bar(words.say("play.replay.analysing")) as advance:
            return cls(record, seat, costliest_mistakes(record, judged, progress=advance))

    @property
    def seen_by(self) -> Sequence[int]:
        """Return the seats whose hidden cards the review may show."""
        return range(len(self.record.players)) if self.seat is None else [self.seat]

    def names_in(self, turn: ReviewedTurn, words: Words) -> list[str]:
        """Return who plays each seat in this turn: its player or, after a fault, a stand-in."""
        movers = movers_at(self.record, turn.first_step, words)
        return [movers.get(seat, name) for seat, name in enumerate(self.record.players)]

    def turns(self) -> Iterator[ReviewedTurn]:
        """Replay the record, and yield its turns in order, starting with the deal.

        A fault ends a turn, since what follows it is not the same player's doing.
        """
        actions = self.record.actions()
        number = start = turns_taken = 0
        steps = self.record.steps()
        match = next(steps)  # Every step yields this same object, advanced by one action.
        feed = EventFeed(match, self.seen_by)
        for done, _ in enumerate(chain([match], steps)):
            seat = actions[done - 1][0] if done else None
            goes_on = done < len(actions) and actions[done][0] == seat
            # A seat may have two turns in a row. A call such as "Makao" belongs to the first.
            is_call = goes_on and actions[done][1] not in match.legal_actions()
            faults = [fault for fault in self.record.faults if fault.step == done]
            if goes_on and not faults and (is_call or match.outcome().turns == turns_taken):
                continue
            mistakes = [each for each in self.mistakes or () if start <= each.step < done]
            taken = [action for _, action in actions[start:done]]
            table = feed.news(), match.view(None), match.hands
            yield ReviewedTurn(number, seat, taken, mistakes, *table, start if done else -1, faults)
            number, start = number + 1, done
            turns_taken = match.outcome().turns
