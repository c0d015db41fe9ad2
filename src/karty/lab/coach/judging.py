"""This module compares each decision of one seat in a recorded game with the judge's choice."""

from typing import NamedTuple

from karty.ai.judge.habits import HabitKind, HabitNamer
from karty.ai.judge.judge import Judge
from karty.ai.judge.scene import Scene
from karty.catalogue.definition import judge_of
from karty.core.match import Match
from karty.lab.decisions import Decision, decisions_in
from karty.lab.records import Record
from karty.text.translation import ENGLISH
from karty.text.words import Words

_MOST_CHOICES = 50
"""The most choices that are judged in one game, so that a very long game takes no longer."""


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
    scene: Scene
    """The position as it is shown to the player."""

    def moves_text(self, words: Words) -> str:
        """Return the move that was played and the better one, as two short sentences."""
        played, better = words.move(self.played), words.move(self.better)
        return words.say("coach.moves", played=played, better=better)

    def as_dict(self) -> dict[str, object]:
        """Return the example as data for JSON, leaving out `scene`."""
        return {name: value for name, value in self._asdict().items() if name != "scene"}


class Slip(NamedTuple):
    """A `Slip` is a decision in which the judge would have chosen another action."""

    kind: HabitKind | None
    example: Example
    """The position and the cost. The cost may be negative, so that noise cancels out in a sum."""
    conservative_cost: float
    """The cost less its standard error, by which the clearest examples are picked."""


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


def judge_game(record: Record, seat: int, effort: float, words: Words = ENGLISH) -> JudgedGame:
    """Find the decisions of this seat in a recorded game with which the judge disagrees.

    A record always gives the same answer. Of a very long game, only the start is judged. The scenes
    of the examples are in the language of `words`.
    """
    judge, words = judge_of(record.game), words.under(record.rules)
    slips = [
        _slip_in(move, index, judge, effort, words)
        for move in _moves_of(record, seat, judge.habits)
        for index, decision in enumerate(move.decisions)
        if decision.had_choice
    ]
    return JudgedGame(len(slips), list(filter(None, slips)))


def _moves_of(record: Record, seat: int, namer: HabitNamer) -> list[_PlayedMove]:
    """Return the seat's first decisions, grouped into the moves that its strategy gave."""
    moves: list[_PlayedMove] = []
    choices = 0
    for decision in decisions_in(record, [seat]):
        view, before = decision.view(), decision.match.copy()
        if not moves or namer.can_rebuild_from(view):
            if choices >= _MOST_CHOICES:
                break
            moves.append(_PlayedMove(before, (), []))
        elif not namer.continues_move(view):
            last = moves[-1]
            moves.append(_PlayedMove(last.turn_start, last.earlier_actions + last.actions, []))
        moves[-1].decisions.append(decision._replace(match=before))
        choices += decision.had_choice
    return moves


def _slip_in(
    move: _PlayedMove, index: int, judge: Judge, effort: float, words: Words
) -> Slip | None:
    """Return one decision of a move as a slip, or None if the judge would have done the same.

    The better action is picked without a search. If it were picked by the search that estimates its
    gain, the luckiest of several equal actions would always look better.
    """
    decision, start = move.decisions[index], move.decisions[0].match
    view = decision.view()
    better = judge.choose(view)
    if better == decision.action:
        return None
    estimates = judge.analyse(view, effort, among=(decision.action, better))
    comparison = decision.compare_with(estimates, better)
    position = start.view(decision.seat)
    example = Example(
        decision.record.number,
        str(position),
        move.actions,
        (*move.actions[:index], *map(str, comparison.better.move)),
        comparison.cost,
        judge.habits.code_for_view(move.turn_start, move.earlier_actions, start),
        judge.narrator.scene(position, words),
    )
    kind = judge.habits.kind(view, decision.action, comparison.better)
    return Slip(kind, example, comparison.cost - comparison.error)
