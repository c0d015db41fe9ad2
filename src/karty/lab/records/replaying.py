"""This module replays a game from its recorded shuffles and actions, and checks every step."""

import copy
from collections import deque
from collections.abc import Iterable, Iterator
from typing import Any

from karty.catalogue.definition import GameDefinition
from karty.core.errors import IllegalMoveError, InputError, quoted
from karty.core.match import LogEntry, Shuffle
from karty.core.options import HouseRules
from karty.core.streams import Shuffler
from karty.lab.records.schema import StepLine


class RecordedShuffler:
    """A `RecordedShuffler` repeats a record's shuffles, and uses its `successor` once `is_live`."""

    def __init__(self, successor: Shuffler | None) -> None:
        """Start with no recorded shuffles. `successor` shuffles once the replay has ended."""
        self.orders: deque[str] = deque()
        self.is_live = False
        self._successor = successor

    def shuffle(self, cards: list[Any], /) -> None:
        """Put the cards in the next recorded order or, once live, let the successor shuffle."""
        if self._successor is not None:
            # The successor also shuffles during the replay, to keep its seeded stream in step.
            self._successor.shuffle(cards)
        if self.is_live:
            return
        if not self.orders:
            raise InputError("The cards are shuffled here, but the line has no such shuffle.")
        cards[:] = _arranged(cards, self.orders.popleft())

    def __copy__(self) -> "RecordedShuffler":
        """Return an independent shuffler with the same shuffles still to come."""
        duplicate = RecordedShuffler(copy.copy(self._successor))
        duplicate.orders, duplicate.is_live = self.orders.copy(), self.is_live
        return duplicate


class Replay:
    """A `Replay` deals a `match` and advances it exactly as a record says."""

    def __init__(
        self,
        game: GameDefinition,
        rules: HouseRules,
        seats: int,
        rounds: int,
        deal: Iterable[str],
        successor: Shuffler | None = None,
    ) -> None:
        """Start a game with the cards in the recorded order. `deal` has the opening shuffles.

        `successor` supplies the shuffles after `go_live`, if the game is to be played on.
        """
        self._seats = seats
        self._shuffler = RecordedShuffler(successor)
        self._shuffler.orders.extend(deal)
        self.match = game.start(rules, seats, self._shuffler, rounds)
        self._check_all_shuffled()

    def take(self, step: StepLine) -> None:
        """Apply a recorded action with its shuffles, or raise an `InputError` if that fails."""
        if step.seat not in range(self._seats):
            raise InputError(f"There is no seat {quoted(step.seat)}: {self._seats} are playing.")
        self._shuffler.orders.extend(step.shuffles)
        try:
            self.match.apply(step.action, step.seat)
        except IllegalMoveError as error:
            raise InputError(
                f"Illegal move {quoted(step.action)} by seat {step.seat}. {error}."
            ) from None
        self._check_all_shuffled()

    def go_live(self) -> None:
        """End the replay, so that all later shuffles come from the successor."""
        self._shuffler.is_live = True

    def _check_all_shuffled(self) -> None:
        """Raise an `InputError` if the game left any recorded shuffle unused."""
        if self._shuffler.orders:
            raise InputError("The line has a shuffle that the game does not call for.")


def split_log(log: Iterable[LogEntry]) -> tuple[list[str], list[StepLine]]:
    """Split a match's log into the deal's shuffles, and the actions with their own shuffles."""
    deal: list[str] = []
    steps: list[StepLine] = []
    for entry in log:
        if isinstance(entry, Shuffle):
            (steps[-1].shuffles if steps else deal).append(" ".join(map(str, entry.cards)))
        else:
            steps.append(StepLine(entry[0], str(entry[1])))
    return deal, steps


def _arranged(cards: list[Any], order: str) -> Iterator[Any]:
    """Yield the `cards` in the recorded order, which must name exactly these cards."""
    unplaced: dict[str, list[Any]] = {}
    for card in cards:
        unplaced.setdefault(str(card), []).append(card)
    for name in order.upper().split(maxsplit=len(cards)):
        if not unplaced.get(name):
            why = "too often" if name in unplaced else "which is not among the cards shuffled"
            raise InputError(f"The shuffle names {quoted(name)}, {why}.")
        yield unplaced[name].pop()
    if missing := [name for name, left in unplaced.items() if left]:
        raise InputError(f"The shuffle lacks {' '.join(missing)}.")
