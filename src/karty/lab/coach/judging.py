"""This module compares each decision of one seat in a recorded game with the judge's choice."""

from typing import NamedTuple

from karty.ai.judge.habits import HabitKind, HabitNamer
from karty.catalogue.definition import Judge, judge_of
from karty.core.match import Match
from karty.lab.decisions import Decision, decisions_in
from karty.lab.records import Record

_EFFORT_TO_PICK = 0.0
"""The judge's effort when it picks the better action, before it estimates the cost."""


class Example(NamedTuple):
    """An `Example` shows a position in which the player slipped, with the better move."""

    game: int
    """The game's number in its run."""
    position: str
    played: tuple[str, ...]
    """The actions of the whole move that was played."""
    better: tuple[str, ...]
    cost: float
    code: str
    """A line of Python that builds the position's `view`."""


class Slip(NamedTuple):
    """A `Slip` is a decision in which the judge would have chosen another action."""

    kind: HabitKind | None
    example: Example
    """The position and the cost. The cost may be negative, so that noise cancels out in a sum."""
    conservative_cost: float
    """The smaller of the costs that the two analyses gave."""


class JudgedGame(NamedTuple):
    """A `JudgedGame` holds one seat's slips in one game, and how many decisions were judged."""

    decisions: int
    """The number of decisions in which the seat had a choice."""
    slips: list[Slip]


class _PlayedMove(NamedTuple):
    """A `_PlayedMove` holds the decisions that a strategy made in one answer."""

    turn_start: Match
    """The game as it stood when the turn began."""
    earlier_actions: tuple[str, ...]
    """The turn's actions before this move."""
    decisions: list[Decision]

    @property
    def actions(self) -> tuple[str, ...]:
        """Return the text of each action of this move, in the order played."""
        return tuple(str(each.action) for each in self.decisions)


def judge_game(record: Record, seat: int, effort: float) -> JudgedGame:
    """Find the decisions of this seat in a recorded game with which the judge disagrees.

    A record always gives the same answer.
    """
    judge = judge_of(record.game)
    slips = [
        _slip_in(move, index, judge, effort)
        for move in _moves_of(record, seat, judge.habits)
        for index, decision in enumerate(move.decisions)
        if decision.had_choice
    ]
    return JudgedGame(len(slips), list(filter(None, slips)))


def _moves_of(record: Record, seat: int, namer: HabitNamer) -> list[_PlayedMove]:
    """Return the seat's decisions, grouped into the moves that its strategy gave."""
    moves: list[_PlayedMove] = []
    for decision in decisions_in(record, [seat]):
        view, before = decision.view(), decision.match.copy()
        if not moves or namer.can_rebuild_from(view):
            moves.append(_PlayedMove(before, (), []))
        elif not namer.continues_move(view):
            last = moves[-1]
            moves.append(_PlayedMove(last.turn_start, last.earlier_actions + last.actions, []))
        moves[-1].decisions.append(decision._replace(match=before))
    return moves


def _slip_in(move: _PlayedMove, index: int, judge: Judge, effort: float) -> Slip | None:
    """Return one decision of a move as a slip, or None if the judge would have done the same.

    The better action is picked on one sample of deals, and its gain is estimated on another.
    On a single sample, the luckiest of several equal actions would always look better.
    """
    decision, start = move.decisions[index], move.decisions[0].match
    view = decision.view()
    picked = judge.analyse(view, _EFFORT_TO_PICK)
    better = picked[0].action
    if better == decision.action:
        return None
    measured = judge.analyse(view, effort)  # The view's stream has moved on to other deals.
    comparison = decision.compare_with(measured, better)
    cost = comparison.cost
    if measured == picked:  # A judge that does not sample makes the same error both times.
        cost = max(0.0, cost - comparison.better.error)
    example = Example(
        decision.record.number,
        str(start.view(decision.seat)),
        move.actions,
        (*move.actions[:index], *map(str, comparison.better.move)),
        cost,
        judge.habits.code_for_view(move.turn_start, move.earlier_actions, start),
    )
    conservative_cost = min(cost, decision.compare_with(picked, better).cost)
    return Slip(
        judge.habits.kind(view, decision.action, comparison.better), example, conservative_cost
    )
