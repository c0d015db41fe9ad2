from dataclasses import replace

from karty.catalogue import game_named
from karty.core.match import Estimate, Hint
from karty.core.streams import GameStreams
from karty.lab.mistakes import costliest_mistakes
from karty.lab.records import Record, RecordedFault
from tests.lab.records.games import recorded


class Judge:
    """Oczko, where standing costs a hundredth for each pip held, give or take `error`."""

    def __init__(self, error):
        self.error, self.start = error, game_named("oczko").start
        self.judge = self

    def hint(self, view):
        chances = {"take": 0.5, "stand": 0.5 - view.total / 100}
        estimates = [Estimate(each, (each,), chances[each], self.error) for each in chances]
        return Hint(estimates, reason=None)


def oczko(actions, seats):
    game = game_named("oczko")
    match = game.start(game.rules, seats, GameStreams(3).dealing())  # 10 10 8 4 K
    for action in actions.split():
        match.apply(action)
    return Record.of(game, game.rules, "abc"[:seats], match, seed=3)


def test_mistakes_are_ranked_and_those_within_the_error_or_after_a_fault_left_out():
    record = oczko("take stand take take stand stand", seats=3)

    def found(error=0.0, faults=(), **choices):
        judged = replace(record, game=Judge(error), faults=faults)
        return [(each.step, round(each.cost, 2)) for each in costliest_mistakes(judged, **choices)]

    assert found() == [(4, 0.18), (1, 0.10)]
    assert found(most=1) == found(seats=[1]) == found(error=0.05) == [(4, 0.18)]
    assert found(faults=[RecordedFault(1, "crash", step=4)]) == [(1, 0.10)]


def test_standing_behind_the_leader_is_a_mistake():
    record = oczko("take take stand take take stand", seats=2)
    (mistake,) = costliest_mistakes(record, seats=[1])
    assert (mistake.step, mistake.played.chance, mistake.better.action) == (5, 0, "take")


def test_makao_is_judged_the_same_way_each_time():
    record = recorded(max_turns=1000, steps=14)
    mistakes = costliest_mistakes(record)
    assert mistakes
    assert mistakes == costliest_mistakes(record)
    for mistake in mistakes:
        assert record.actions()[mistake.step] == (mistake.seat, mistake.played.action)
