"""Files that really hang, crash, flood and exit, each in a real process."""

import select
import subprocess
import sys
from contextlib import closing
from unittest.mock import Mock

import psutil
import pytest

from karty.bots.faults import FaultError
from karty.bots.process import family as families
from karty.bots.specs import read_player
from karty.classroom.intake.entrant import Entrant
from karty.classroom.play import seat_cache
from karty.classroom.play.referee import play_again, play_game
from karty.core.streams import GameStreams
from tests.bots.process.seating import TERMS, against_random, local, seat_of
from tests.classroom.processes import is_gone, wait_until
from tests.classroom.submissions import FIRST_FIT, contest, strategy, write

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
HASTY = contest(move_seconds=0.5)
PINNED_SEED = 14143488373052756252


def to_every_pipe(data):
    return (
        f"for pipe in range(3, 5):\n    try: os.write(pipe, {data})\n    except OSError: pass\n"
        "time.sleep(9)"
    )


STUBBORN = "while True:\n    try: {}\n    except BaseException: pass"
FAULTS = {
    "loop": (STUBBORN.format("time.sleep(9)"), "timeout", "more than 0.5 s over a move"),
    "loop in C": ("sum(range(10**12))", "timeout", "more than 0.5 s"),
    "crash": ("cards[99]", "crash", "IndexError: list index out of range"),
    "recursion": ("self.best_move(cards, effect, top)", "crash", "RecursionError"),
    "interrupt": ("raise KeyboardInterrupt", "crash", "KeyboardInterrupt"),
    "long error": ("raise ValueError('\\udc80ż' * 10**6)", "crash", "ValueError: ?ż?ż"),
    "flood": (STUBBORN.format("print('x' * 99)"), "output", "more than 100,000 bytes"),
    "memory": ("[bytearray(b'x') * 2**23 for _ in range(40)]", "memory", "more than 100 MB"),
    "exit": ("exit()", "exit", "called exit()"),
    "hard exit": ("os._exit(3)", "exit", "status 3"),
    "input": (STUBBORN.format("input('Card?')"), "input", "keyboard input"),
    "cheat": ("cards += [Card.parse('QH')] * 2\nreturn cards[-2:]", "illegal", "not in the hand"),
    "misfit": ("return cards", "illegal", "played an illegal move"),
    "no answer": ("pass", "illegal", "Is a return statement missing?"),
}
POSIX_FAULTS = {
    "abort": ("os.abort()", "crash", "brought its process down"),
    "garbage": (to_every_pipe(r"b'f[[[\xff\n'"), "crash", "stray data"),
    "forged move": (to_every_pipe(r"b'm|QH QH\n'"), "illegal", "illegal move"),
    "endless reply": (to_every_pipe("b'm' * 2**20"), "crash", "stray data"),
}


@pytest.mark.parametrize(
    ("body", "kind", "reason"),
    [pytest.param(*case, id=name) for name, case in FAULTS.items()]
    + [pytest.param(*case, id=name, marks=posix) for name, case in POSIX_FAULTS.items()],
)
def test_a_fault_is_named_and_the_seat_passes_to_the_end(tmp_path, capfd, body, kind, reason):
    with seat_of(tmp_path, strategy(body), HASTY if kind == "timeout" else TERMS) as seat:
        played = against_random(seat)
    fault = played.faults[0]
    assert fault.kind == kind
    assert reason in fault.reason
    assert len(fault.reason) <= 4000
    assert fault.position.startswith("seat 0 holds")
    assert played.scores == (0, 1)
    log = play_again(TERMS, played).log
    assert {entry[1] for entry in log if entry[0] == 0} <= {"pass", "end"}
    assert capfd.readouterr() == ("", "")


def test_a_fault_shows_the_students_line_and_last_output_but_no_path(tmp_path):
    with seat_of(tmp_path, strategy("print('żółw')\nwhile True: time.sleep(1)"), HASTY) as seat:
        fault = against_random(seat).faults[0]
    assert fault.traceback.splitlines()[1:3] == [
        '  File "bot.py", line 7, in best_move',
        "    while True: time.sleep(1)",
    ]
    assert fault.output == "żółw\n"


@pytest.mark.parametrize(
    ("source", "kind", "reason"),
    [
        ("def broken(:", "load", "Cannot load bot.py: SyntaxError"),
        ("x = 1", "load", "bot.py holds no strategy"),
        ("import no_such_library", "load", "No module named 'no_such_library'"),
        ("import time; time.sleep(9)", "timeout", "more than 0.5 s to load"),
        ("import sys; sys.exit()", "exit", "called exit()"),
        ("name = input()", "input", "keyboard input"),
    ],
)
def test_a_file_that_does_not_load(tmp_path, source, kind, reason):
    terms = contest(load_seconds=0.5) if kind == "timeout" else TERMS
    with seat_of(tmp_path, source, terms) as seat, pytest.raises(FaultError) as raised:
        seat.start_game(0)
    assert raised.value.fault.kind == kind
    assert reason in raised.value.fault.reason


def test_the_process_is_restarted_after_a_fault(tmp_path):
    body = f"assert self.games == 1\n{FIRST_FIT}"
    counting = "    games = 0\n    def start_game(self): self.games += 1\n"
    with seat_of(tmp_path, strategy(body) + counting) as seat:
        faults = [len(against_random(seat, number).faults) for number in range(3)]
    assert faults == [0, 1, 0]


def test_a_fault_costs_a_round_that_would_have_been_won(tmp_path):
    terms = contest("oczko")
    source = (
        "from karty.twentyone import Player\n"
        "class Bot(Player):\n    def wants_card(self, view): return 1 / (not view.hand) > 0"
    )
    sleeper = local("sleeper", terms)
    with seat_of(tmp_path, source, terms) as seat:
        played = play_game(terms, 0, (0, 1), [seat, sleeper])
    assert played.moves == "0 take 0 stand 1 stand"
    assert play_again(terms, played).outcome().scores == (1, 0)
    assert (played.scores, played.faults[0].step) == ((0, 0), 1)


@pytest.mark.parametrize("has_poll", [True, False], ids=["poll", "as on Windows"])
def test_a_strategy_plays_the_same_inside_and_outside(tmp_path, monkeypatch, has_poll):
    if not has_poll:
        monkeypatch.delattr(select, "poll", raising=False)
    terms = contest(rules={"jokers": 2, "stairs": True})
    inside = local("random", terms)
    source = "from karty.makao import RandomStrategy\nclass Bot(RandomStrategy): pass"
    with seat_of(tmp_path, source, terms) as outside:
        for number in range(10):
            assert against_random(outside, number, terms) == against_random(inside, number, terms)


def test_a_time_out_without_poll(tmp_path, monkeypatch):
    monkeypatch.delattr(select, "poll", raising=False)
    with seat_of(tmp_path, strategy("time.sleep(9)"), HASTY) as seat:
        assert against_random(seat).faults[0].kind == "timeout"


def test_memory_is_also_watched_from_outside(tmp_path):
    unlimited = "from karty.bots.process.confinement import limit_memory; limit_memory(None)"
    body = "self.hoard = bytearray(b'x') * 150 * 2**20\ntime.sleep(9)"
    with seat_of(tmp_path, strategy(body, unlimited)) as seat:
        assert against_random(seat).faults[0].kind == "memory"


def test_harmless_habits_are_no_faults(tmp_path):
    top = "sys.stdout.reconfigure(encoding='utf-8')\nif __name__ == '__main__': input()"
    body = (
        "print('♠' * 20000); os.write(1, b'mQH\\n'); open('log.txt', 'a').close()\n"
        "assert not {'numba', 'numpy', 'karty.classroom.contest'} & set(sys.modules)\n"
    )
    with seat_of(tmp_path, strategy(body + FIRST_FIT, top)) as seat:
        assert against_random(seat).faults == {}
    assert [path.name for path in tmp_path.iterdir()] == ["bot.py"]


def test_sets_and_the_random_module_behave_alike_in_every_process(tmp_path):
    body = (
        "order = list(set(Rank))\n"
        "fitting = sorted(legal_cards(cards, effect, top), key=lambda c: order.index(c.rank))\n"
        "return [random.choice(fitting)] if fitting else []"
    )
    runs = []
    for _ in range(2):
        with seat_of(tmp_path, strategy(body, "import random")) as seat:
            runs.append([against_random(seat, number) for number in range(5)])
    assert runs[0] == runs[1]


def test_helper_modules_travel_as_text(tmp_path):
    write(tmp_path, {"tools.py": "from deeper import N", "deeper.py": "N = 1"})
    with seat_of(tmp_path, strategy(f"assert N == 1\n{FIRST_FIT}", "from tools import N")) as seat:
        write(tmp_path, {"deeper.py": "N = 2"})
        (tmp_path / "tools.py").unlink()
        assert against_random(seat).faults == {}


def test_a_class_from_a_module_is_isolated_too(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"class_bots.py": strategy("exit()")}))
    with closing(local("class_bots:Bot", TERMS)) as seat:
        assert 'File "class_bots.py", line 6' in against_random(seat).faults[0].traceback
    assert "class_bots" not in sys.modules


def test_loading_the_search_is_off_the_clock(tmp_path):
    terms = contest(move_seconds=0.25, load_seconds=60)
    first = "import numpy; time.sleep(0.3); analyse(self.view, 10); time.sleep(0.3)"
    body = f"if 'numba' not in sys.modules: {first}\n{FIRST_FIT}"
    with seat_of(tmp_path, strategy(body), terms) as seat:
        seat.decide = Mock(wraps=seat.decide)
        assert against_random(seat, terms=terms).faults == {}
    assert 0 < seat.timing.moves == seat.decide.call_count - 1


def test_seat_seeds_are_pinned_and_unrelated_to_the_runs_streams():
    assert TERMS.seat_seed(0, 0) == PINNED_SEED
    seeds = {contest(seed=s).seat_seed(n, k) for s in (1, 11) for n in (1, 11) for k in (0, 1)}
    assert len(seeds) == 8
    assert GameStreams(1, 0).seat(0)._state != PINNED_SEED


SPAWNS = (
    "import subprocess\n"
    "child = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(60)'])\n"
    "open(__file__ + '.part', 'w').write(f'{os.getpid()} {child.pid}')\n"
    "os.rename(__file__ + '.part', __file__ + '.pids')\n"
)
WORKER = """
import sys
from pathlib import Path
from tests.bots.process.seating import against_random, contest, seat_of
terms = contest(move_seconds=50)
with seat_of(Path(sys.argv[1]), sys.argv[2], terms) as seat:
    against_random(seat, terms=terms)
"""
AS_ELSEWHERE = """
from karty.bots.process.confinement import watch_worker
if sys.platform == 'linux':
    import psutil
    os.getppid = psutil.Process().parent().ppid  # Its parent is the fork server.
    watch_worker()
    import fcntl
    for pipe in map(int, os.listdir('/proc/self/fd')):
        try: fcntl.fcntl(pipe, fcntl.F_SETFL, 0)
        except OSError: pass
"""


def family(folder):
    wait_until((folder / "bot.py.pids").exists)
    return [psutil.Process(int(pid)) for pid in (folder / "bot.py.pids").read_text().split()]


def test_closing_a_seat_ends_all_that_it_started(tmp_path):
    with seat_of(tmp_path, strategy(top=SPAWNS)) as seat:
        seat.start_game(0)
        started = family(tmp_path)
    wait_until(lambda: all(map(is_gone, started)), 10)


@pytest.mark.parametrize("top", ["", AS_ELSEWHERE], ids=["natively", "by a thread"])
def test_a_looping_entrant_ends_with_its_killed_worker(tmp_path, top):
    source = strategy(f"{SPAWNS}for _ in range(10**9): pass", top)
    with subprocess.Popen([sys.executable, "-c", WORKER, tmp_path, source]) as worker:
        started = family(tmp_path)
        worker.kill()
    wait_until(lambda: all(map(is_gone, started)), 10)


@pytest.mark.parametrize("bound", [("MOST_SEATS", 3), ("_memory_to_use", lambda: 1)])
def test_the_cache_keeps_few_processes(tmp_path, monkeypatch, bound):
    monkeypatch.setattr(seat_cache, *bound)
    entrant = Entrant(
        "bot", "", read_player(TERMS.game, write(tmp_path, {"bot.py": strategy()}) / "bot.py")
    )
    before = set(psutil.Process().children())
    with closing(seat_cache.SeatCache(TERMS, seat_cache.RunSettings(str(tmp_path)))) as seats:
        for number in range(1, 5):
            for seat in seats.seat((0, number), {0: entrant, number: entrant}).values():
                seat.start_game(0)
            assert 2 <= len(set(psutil.Process().children()) - before) <= 3
    assert set(psutil.Process().children()) <= before


def test_off_linux_a_blocked_move_is_charged_in_full(monkeypatch):
    """There psutil calls every process running."""
    monkeypatch.setattr(families, "HAS_RELIABLE_STATUS", False)
    monkeypatch.setattr(psutil.Process, "status", lambda _: psutil.STATUS_RUNNING)
    monkeypatch.setattr(psutil.Process, "cpu_times", lambda _: (1.0, 0.0, 0.0, 0.0))
    with subprocess.Popen([sys.executable, "-S", "-c", "input()"], stdin=subprocess.PIPE) as asleep:
        family, now = families.Family(asleep.pid, 512), [0.0]
        monkeypatch.setattr(families, "perf_counter", lambda: now[0])
        clock = families.ThinkingClock(family)
        now[0] += 0.05
        assert clock.read() == 0.05
        family.kill(is_contained=False)
