"""The kernel stops for Python players, who cannot tell it from the Python engine."""

import copy
import sys
from itertools import count

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from karty.compiled.batch import KernelBatch, SeatError
from karty.core.errors import AnswerError, QuitError
from karty.core.referee import play_to_end
from karty.core.streams import MAX_GAME_NUMBER, MAX_SEED, GameStreams
from karty.core.tally import Tally
from karty.twentyone import BLACKJACK, OCZKO, Croupier, LimitPlayer, Player, TabulatedPlayer
from tests.twentyone.tables import GAME, SIMPLE_NAMES, Chaser, any_rules, seat


class Diarist(Player):
    """Keeps every view in a diary that the table shares, and decides by chance and memory."""

    def __init__(self, diary):
        self.diary = diary

    def start_game(self):
        self.diary.append("start")

    def wants_card(self, view):
        pips = [card.pips for card in view.hand]
        self.diary.append((view, copy.copy(view.rng), pips, view.unseen, view.best_so_far))
        return view.total < view.rng.randrange(10, 26) + len(self.diary) % 3


class Polish(Diarist):
    def chce_karte(self, widok):
        return int(super().wants_card(widok))


class Tiring(TabulatedPlayer):
    """Breaks the promise of its base class."""

    def __init__(self):
        self.questions = count()

    def wants_card_at(self, total, best, seat):
        return next(self.questions) % 3 > 0


def table(names, diary):
    makers = {"diarist": lambda: Diarist(diary), "polish": lambda: Polish(diary), "tiring": Tiring}
    return [makers[name]() if name in makers else seat(name)[0] for name in names]


def on_python(rules, names, seed, games, shuffled):
    diary, logs, seats = [], [], len(names)
    players, tally = table(names, diary), Tally.empty(seats)
    for number in games:
        streams = GameStreams(seed, number)
        order = streams.seating(seats) if shuffled else range(seats)
        diary.append((number, list(order)))
        for player in order:
            players[player].start_game()
        state = GAME.start(rules, seats, streams.dealing())
        agents = [GAME.agent(players[player]) for player in order]
        tally.count(play_to_end(state, agents, names, streams), order, with_places=False)
        logs.append(state.log)
    return tally, diary, logs


def on_kernel(rules, names, seed, games, shuffled):
    diary, matches = [], []
    players = table(names, diary)

    def before_game(number, order):
        diary.append((number, list(order)))
        for player in order:
            players[player].start_game()

    batch = KernelBatch(seed, games, shuffled, before_game, matches.append)
    tally = GAME.compiler.kernel(rules, players).play(batch)
    return tally, diary, [match.log for match in matches]


NAMES = SIMPLE_NAMES | st.sampled_from(["diarist", "polish"])


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(
    rules=any_rules(),
    names=(st.integers(1, 6) | st.integers(1, 100)).flatmap(
        lambda n: st.lists(NAMES, min_size=n, max_size=n)
    ),
    seed=st.integers(0, MAX_SEED),
    first=st.integers(0, MAX_GAME_NUMBER),
    shuffled=st.booleans(),
)
@example(OCZKO, ["diarist"], 1, 0, True)
@example(OCZKO, ["diarist", "optimal"], 1, 0, True)
@example(OCZKO, ["tiring", "polish", "optimal", "counting"], 1, 0, True)
@example(BLACKJACK, ["diarist", "coin", "cautious", "limit:22"] * 25, 1, 0, True)
@example(OCZKO, ["diarist", "sleeper"] * 50, 1, 0, False)
@example(OCZKO, ["limit:22", "chaser", "coin"] * 10, 1, 0, True)
def test_players_see_the_same_rounds_on_both_engines(rules, names, seed, first, shuffled):
    rounds = 70 if len(names) <= 4 else 8  # More than one batch of the kernel, where that is quick.
    run = rules, names, seed, range(first, first + 3 * rounds, 3), shuffled
    assert on_kernel(*run) == on_python(*run)


def test_a_subclass_never_plays_as_its_parent():
    class Idle(LimitPlayer):
        def wants_card(self, view):
            return False

    class Peeker(Chaser):
        def wants_card(self, view):
            return False

    patched = Croupier()
    patched.wants_card = lambda view: False
    for player in (Idle(17), Peeker(), patched):
        assert GAME.compiler.calls_python([Croupier(), player])
        assert GAME.compiler.refusal(OCZKO, [player]) is None
        tally = GAME.compiler.kernel(OCZKO, [player]).play(KernelBatch(1, range(9), False))
        assert tally.decisions == 9


def test_only_a_person_is_refused():
    assert "person" in GAME.compiler.refusal(OCZKO, seat("croupier human"))
    assert not GAME.compiler.calls_python(seat("croupier chaser optimal"))


class Failing(Player):
    def __init__(self, fail):
        self.fail = fail

    def chce_karte(self, widok):
        return not widok.hand or self.fail()


@pytest.mark.parametrize(
    ("fail", "cause"),
    [(lambda: 1 / 0, ZeroDivisionError), (sys.exit, SystemExit), (lambda: "yes", AnswerError)],
)
def test_a_fault_names_its_seat_and_the_round_is_still_reported(fail, cause):
    matches = []
    kernel = GAME.compiler.kernel(OCZKO, [Croupier(), Failing(fail)])
    with pytest.raises(SeatError) as caught:
        kernel.play(KernelBatch(1, range(5), False, after_game=matches.append))
    error, (match,) = caught.value, matches
    assert (error.seat, error.hook, type(error.__cause__)) == (1, "chce_karte", cause)
    assert len(error.view.hand) == 1
    assert match.view(match.seat, error.view.rng) == error.view


def test_quitting_is_no_fault():
    def leave():
        raise QuitError

    with pytest.raises(QuitError):
        GAME.compiler.kernel(OCZKO, [Failing(leave)]).play(KernelBatch(1, range(5), False))


@pytest.mark.parametrize(("name", "checks"), [("diarist", 402), ("coin", 1)])
def test_a_cancelled_run_counts_the_rounds_that_it_finished(name, checks):
    def play(games, **hooks):
        kernel = GAME.compiler.kernel(OCZKO, table([name, "croupier"], []))
        return kernel.play(KernelBatch(1, games, True, **hooks))

    calls = count()
    tally = play(range(10**15), is_cancelled=lambda: next(calls) >= checks)
    assert tally.games > 64
    assert tally == play(range(tally.games))
