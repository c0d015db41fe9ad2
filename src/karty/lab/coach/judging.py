"""One seat's decisions in one game, each set against the judge's choice."""

from typing import NamedTuple

from karty.ai.judge.habits import HabitKind, HabitNamer
from karty.catalogue.definition import Judge, judge_of
from karty.core.match import Match
from karty.lab.decisions import Decision, decisions_in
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


class _PlayedMove(NamedTuple):
    """A `_PlayedMove` holds the decisions that a strategy made in one answer."""

    turn_start: Match
    """The game as the turn began."""
    earlier_actions: tuple[str, ...]
    """The turn's actions before this move."""
    decisions: list[Decision]

    @property
    def actions(self) -> tuple[str, ...]:
        return tuple(str(each.action) for each in self.decisions)


def judge_game(record: Record, seat: int, effort: float) -> JudgedGame:
    """Find where the judge would have played otherwise than this seat did in a recorded game.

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

    The better action is picked on one sample of deals, and priced on another. On a single sample,
    the luckiest of several equal actions would always look better.
    """
    decision, start = move.decisions[index], move.decisions[0].match
    view = decision.view()
    picked = judge.analyse(view, _EFFORT_TO_PICK)
    better = picked[0].action
    if better == decision.action:
        return None
    priced = judge.analyse(view, effort)  # The view's stream has moved on to other deals.
    price = decision.price(priced, better)
    cost = price.cost
    if priced == picked:  # A judge that draws no sample errs in the same way twice.
        cost = max(0.0, cost - price.better.error)
    example = Example(
        decision.record.number,
        str(start.view(decision.seat)),
        move.actions,
        (*move.actions[:index], *map(str, price.better.move)),
        cost,
        judge.habits.code_for_view(move.turn_start, move.earlier_actions, start),
    )
    sure_cost = min(cost, decision.price(picked, better).cost)
    return Slip(judge.habits.kind(view, decision.action, price.better), example, sure_cost)
