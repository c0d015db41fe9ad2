"""A student's class that depends on three numbers: compiled, solved, and reported when it fails."""

import sys
from dataclasses import dataclass
from itertools import count

import pytest

from karty import StrategyError
from karty.twentyone import BLACKJACK, OCZKO, Croupier, Game, TabulatedPlayer, solve
from tests.twentyone.tables import GAME


class Divider(TabulatedPlayer):
    def wants_card_at(self, total, best, seat):
        return 10 / total > 1


class Quitter(TabulatedPlayer):
    def wants_card_at(self, total, best, seat):
        sys.exit(0)


class Forgetful(TabulatedPlayer):
    def wants_card_at(self, total, best, seat):
        pass


class Unfinished(TabulatedPlayer):
    pass


class BadStart(Divider):
    def start_game(self):
        raise ValueError("not ready")


USES = {
    "python": lambda player: Game(seed=1).play([player]),
    "kernel": lambda player: GAME.compiler.kernel(OCZKO, [player]),
    "solve": lambda player: solve(OCZKO, [player]),
}


@pytest.mark.parametrize("use", USES)
@pytest.mark.parametrize(
    ("kind", "report"),
    [
        (Divider, r"Divider raised ZeroDivisionError.*py, line \d+: return 10 / total.*total.0"),
        (Quitter, r"Quitter raised SystemExit.*sys.exit\(0\)"),
        (
            Forgetful,
            r"wants_card_at must return True or False, not None.*line \d+, in wants_card_at",
        ),
        (Unfinished, "wants_card_at is not defined in Unfinished"),
        (BadStart, r"BadStart raised ValueError: not ready.*line \d+: raise ValueError"),
    ],
)
def test_a_fault_gets_the_same_report_everywhere(use, kind, report):
    with pytest.raises(StrategyError, match=f"(?s){report}"):
        USES[use](kind())


@pytest.mark.parametrize("use", ["kernel", "solve"])
def test_memory_is_not_frozen_into_the_table(use):
    class Counter(TabulatedPlayer):
        calls = count()

        def wants_card_at(self, total, best, seat):
            return next(self.calls) < 5

    with pytest.raises(
        StrategyError, match=r"(?s)two different answers.*derive from Player.*total=0"
    ):
        USES[use](Counter())


def test_it_is_solved_like_the_built_in_that_it_imitates():
    @dataclass
    class Imitator(TabulatedPlayer):
        def start_game(self):
            self.limit = 17

        def wants_card_at(self, total, best, seat):
            return total < self.limit

    assert solve(OCZKO, [Imitator(), Imitator()]) == solve(OCZKO, [Croupier(), Croupier()])


@pytest.mark.parametrize(("rules", "later_bests"), [(OCZKO, {0, *range(2, 22)}), (BLACKJACK, {0})])
def test_it_is_asked_only_about_totals_that_it_could_meet(rules, later_bests):
    asked = set()

    class Listener(TabulatedPlayer):
        def wants_card_at(self, total, best, seat):
            asked.add((total, best, seat))
            return False

    GAME.compiler.kernel(rules, [Listener(), Croupier()])
    assert {total for total, _, _ in asked} == {0, *range(2, 22)}
    assert {best for _, best, place in asked if place == 0} == {0}
    assert {best for _, best, place in asked if place == 1} == later_bests
