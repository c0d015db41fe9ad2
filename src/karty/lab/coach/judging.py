"""One seat's decisions in one game, each set against the judge's choice."""

from collections.abc import Sequence
from typing import NamedTuple

from karty.ai.judge.habits import HabitKind
from karty.catalogue.definition import Judge, judge_of
from karty.core.match import Estimate, Match
from karty.core.streams import GameStreams
from karty.lab.records import Record

_EFFORT_TO_PICK = 0.0


class Example(NamedTuple):
    game: int
    """The game's number in its run."""
    position: str
    played: tuple[str, ...]
    """The actions of the whole move."""
    better: tuple[str, ...]
    cost: float
    code: str
    """A line of Python that makes the position's `view`."""


class Slip(NamedTuple):
    """A decision in which the judge would have done otherwise."""

    kind: HabitKind | None
    example: Example
    """Its cost may be below 0, since noise must be free to cancel out."""
    sure_cost: float
    """The smaller of the costs that the two analyses gave."""


class JudgedGame(NamedTuple):
    decisions: int
    """Those in which there was a choice."""
    slips: list[Slip]


def judge_game(record: Record, seat: int, effort: float) -> JudgedGame:
    """A record always gives the same answer. Moves made for a seat after its fault are left out."""
    return _Judge(record, seat, effort).judge()


class _Judge:
    def __init__(self, record: Record, seat: int, effort: float) -> None:
        self._record, self._seat, self._effort = record, seat, effort
        self._judge: Judge = judge_of(record.game)
        self._namer = self._judge.habits
        self._actions = record.actions()
        self._streams = GameStreams(record.seed or 0, record.number)

    def judge(self) -> JudgedGame:
        decisions = 0
        slips: list[Slip] = []
        for move in self._moves():
            for place, match in enumerate(move.matches):
                if len(match.legal_actions()) > 1:
                    decisions += 1
                    slips += filter(None, [self._slip(move, place)])
        return JudgedGame(decisions, slips)

    def _moves(self) -> list["_Move"]:
        """The seat's actions, grouped as its strategy gave them."""
        record, namer = self._record, self._namer
        failed_at = [fault.step for fault in record.faults if fault.seat == self._seat]
        own_steps = self._actions[: min(failed_at, default=None)]
        moves: list[_Move] = []
        for step, ((seat, action), match) in enumerate(
            zip(own_steps, record.steps(), strict=False)
        ):
            if seat != self._seat or match.seat != seat or action not in match.legal_actions():
                continue
            view, before = match.view(seat), match.copy()
            if not moves or namer.starts_turn(view):
                moves.append(_Move(step, before, (), [], []))
            elif not namer.continues_move(view):
                last = moves[-1]
                moves.append(_Move(step, last.turn, (*last.since, *last.actions), [], []))
            moves[-1].matches.append(before)
            moves[-1].actions.append(action)
        return moves

    def _slip(self, move: "_Move", place: int) -> Slip | None:
        """The better action is picked on one sample and priced on another.

        Priced on the same one, the luckiest of several equal actions would always look better.
        """
        match, action = move.matches[place], move.actions[place]
        view = match.view(self._seat, self._streams.decision(self._seat, move.step + place))
        picked = self._judge.analyse(view, _EFFORT_TO_PICK)
        if picked[0].action == action:
            return None
        priced = self._judge.analyse(view, self._effort)  # The view's stream has moved on.
        played, better = (_of(priced, each) for each in (action, picked[0].action))
        cost = better.chance - played.chance
        if priced == picked:  # An judge that draws no sample errs the same way twice.
            cost = max(0.0, cost - better.error)
        example = Example(
            self._record.number,
            str(move.matches[0].view(self._seat)),
            tuple(map(str, move.actions)),
            tuple(map(str, [*move.actions[:place], *better.move])),
            cost,
            self._namer.rebuilding(move.turn, move.since, move.matches[0]),
        )
        sure_cost = min(cost, picked[0].chance - _of(picked, action).chance)
        return Slip(self._namer.kind(view, action, better), example, sure_cost)


class _Move(NamedTuple):
    """One answer of a strategy."""

    step: int
    turn: Match
    """The game as the turn began."""
    since: tuple[str, ...]
    """The turn's actions before this move."""
    matches: list[Match]
    """The game before each of the `actions`."""
    actions: list[str]


def _of(estimates: Sequence[Estimate], action: str) -> Estimate:
    return next(each for each in estimates if each.action == action)
