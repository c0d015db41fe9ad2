"""Real programs that speak the line protocol, well and badly."""

import select
import shutil
import sys
from contextlib import closing
from pathlib import Path

import pytest

import karty
from karty.bots.process import child, pipes
from karty.bots.starters import starter_for
from karty.catalogue import game_named
from karty.classroom.intake.entrant import IntakeOptions
from karty.core.errors import InputError, StrategyError
from tests.bots.process.seating import TERMS, against_random, local
from tests.classroom.submissions import contest, hold, results_of, rows, write

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs sh")
FIRST = "while read word first rest; do case $word in legal) move=$first ;; go) {} ;; esac; done"
SHELL_BOT = FIRST.format('echo "$move"')
HASTY = contest(move_seconds=0.3, load_seconds=0.3)
PINNED = """\
new 366708551
event bury - 2H
event turn_up - 9S
seat 0
phase start
hand JD 3D 5D 3C KC
top 9S
played
drawn none
draw 0
wait 0
demand none
direction 1
sizes 5 5
waits 0 0
out
stock 41
pile 9S
turns 0
legal pass"""


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def program(script):
    Path("bot.sh").write_text(script)
    return "run:sh bot.sh"


@pytest.mark.parametrize("game", ["makao", "oczko"])
def test_both_engines_seat_a_program_alike(game):
    table = [program(SHELL_BOT), "random"]
    python, compiled = (
        karty.simulate(game, table, 6, 1, engine=engine, jobs=1).as_dict()
        for engine in ("python", "compiled")
    )
    assert python["players"] == compiled["players"]
    assert python["decisions"] == compiled["decisions"] > 6


def test_the_lines_are_pinned():
    with closing(local(program(f"tee heard | {{ {SHELL_BOT}; }}"), TERMS)) as seat:
        seat.start_game(1)
        assert seat.decide(TERMS.deal(0).view(0))
        seat.decide(TERMS.deal(0).view(0))
    heard = Path("heard").read_text().partition("go\n")[0].splitlines()
    assert heard[:3] == ["karty 1", "game makao", "rule hand_size 5"]
    assert [line for line in heard[2:] if not line.startswith("rule ")] == PINNED.splitlines()


@pytest.mark.parametrize(
    ("script", "kind", "reason"),
    [
        (FIRST.format("echo thinking"), "illegal", "answered 'thinking', which is not among"),
        (FIRST.format("exit 0"), "exit", "status 0"),
        (FIRST.format("echo broken >&2; exit 1"), "crash", "status 1"),
        (FIRST.format("kill -SEGV $$"), "crash", "brought its process down"),
        (FIRST.format("while :; do :; done"), "timeout", "over a move"),
        (FIRST.format("printf $move"), "timeout", "but no end of line"),
        (FIRST.format("head -c 300000 /dev/zero >&2"), "output", "more than 100,000 bytes"),
        (f"{SHELL_BOT} | sed -n p", "timeout", "Flush standard output"),
    ],
)
def test_a_fault_is_named(script, kind, reason):
    terms = HASTY if kind == "timeout" else contest(move_seconds=8)
    with closing(local(program(script), terms)) as seat:
        fault = against_random(seat).faults[0]
    assert (fault.kind, reason in fault.reason) == (kind, True), fault


LOGGING = """
import os, sys
for word, *rest in map(str.split, sys.stdin):
    if word == "legal":
        os.write(2, bytes({}))
        print(rest[0], flush=True)
"""


def logging_program(size):
    Path("bot.py").write_text(LOGGING.format(size))
    return closing(local(f"run:{sys.executable} bot.py", contest(move_seconds=8)))


@pytest.mark.parametrize("size", [60_000, 100_000])
def test_what_a_move_printed_is_not_charged_to_the_next(size):
    with logging_program(size) as seat:
        assert [against_random(seat, number).faults for number in range(5)] == [{}] * 5


@pytest.mark.parametrize(
    ("size", "has_poll"), [(100_001, True), (300_000, False)], ids=["poll", "as on Windows"]
)
def test_a_move_that_prints_too_much_is_the_one_at_fault(monkeypatch, size, has_poll):
    if not has_poll:
        monkeypatch.delattr(select, "poll")
    with logging_program(size) as seat:
        fault = against_random(seat).faults[0]
    assert (fault.kind, fault.step) == ("output", 0)


def test_a_program_that_never_reads_is_at_fault():
    with closing(local(program("yes stand"), contest("oczko"))) as seat:
        assert "answered twice" in against_random(seat, terms=contest("oczko")).faults[0].reason


ANSWERS_TWICE = """
import sys
answers = 0
for word, *rest in map(str.split, sys.stdin):
    if word == "total":
        total = int(rest[0])
    if word == "go":
        answers += 1
        if total < 17 and answers > {}:
            print("take", flush=True)
        print("stand", flush=True)
"""


@pytest.mark.parametrize("has_poll", [True, False], ids=["poll", "as on Windows"])
@pytest.mark.parametrize("good_answers", [0, 30])
def test_an_extra_line_is_a_fault_in_every_command(tmp_path, monkeypatch, good_answers, has_poll):
    if not has_poll:
        monkeypatch.setattr(child, "connect", pipes._ThreadedPipes)
    Path("bot.py").write_text(ANSWERS_TWICE.format(good_answers))
    twice = f"run:{sys.executable} bot.py"
    for engine in ("python", "compiled"):
        with pytest.raises(StrategyError, match=r"answered twice: it wrote '(take|stand)'"):
            karty.simulate("oczko", [twice, "croupier"], 500, 1, engine=engine, jobs=1)
    (entrant,) = hold(
        contest("oczko", games=500), [twice], tmp_path / "o", against=["coin"]
    ).players
    assert entrant.disqualified
    assert {fault.reason[:14] for _, fault in entrant.charges} == {"answered twice"}


def test_a_simulation_tells_a_programs_fault_with_its_position():
    with pytest.raises(StrategyError, match=r"bot.sh answered 'no'.*\n  Position: seat"):
        karty.simulate("makao", [program(FIRST.format("echo no")), "random"], 1, engine="python")
    with pytest.raises(InputError, match=r"There is no program 'bot.sh' to run. Start it as"):
        karty.simulate("makao", ["run:bot.sh", "random"], 1)


def test_a_command_is_an_entrant_with_the_files_that_it_names(tmp_path):
    entrants = [program(SHELL_BOT), f"run:sh {tmp_path / 'bot.sh'}", "run:sh -c 'sleep 9'"]
    standings = hold(
        contest(games=2, move_seconds=0.5, load_seconds=0.5), entrants, tmp_path / "out"
    )
    assert [(row["games"], row["faults"]) for row in rows(standings)] == [(2, 0), (2, 0), (0, 1)]


@pytest.mark.parametrize(
    ("game", "file", "build", "run"),
    [
        ("makao", "Bot.java", "javac *.java", "java Bot"),
        ("oczko", "Bot.java", "javac {file}", "java Bot"),
        ("makao", "bot.cpp", "g++ -o bot *.cpp", "./bot"),
        ("oczko", "bot.cpp", "g++ -o bot {file}", "./bot"),
    ],
)
def test_the_starters_build_and_play(tmp_path, game, file, build, run):
    if not shutil.which(build.split()[0]):
        pytest.skip("needs a compiler")
    files = {f"ala/project/{file}": starter_for(game_named(game), Path(file)).source}
    files |= {f"ola/{file}": "not a program"} if game == "oczko" else {}
    entrants, options = (
        [write(tmp_path / "class", files), "random"],
        IntakeOptions(build=build, run=run),
    )
    results = results_of(
        contest(game, games=6, move_seconds=8), entrants, tmp_path / "out", intake=options
    )
    (ala,) = (row for row in rows(results.standings) if row["name"] == "ala")
    assert (ala["file"], ala["games"], ala["faults"]) == (f"project/{file}", 6, 0)
    assert results.left_out == [("ola", "The build failed: it ended with status 1.")] * (
        game == "oczko"
    )
    assert [path.name for path in (tmp_path / "class/ala/project").iterdir()] == [file]


@pytest.mark.parametrize("mark", ["{file}", '"{file}"', "'{file}'"])
def test_a_file_name_stays_text_however_the_teacher_quotes_it(tmp_path, mark):
    work = write(tmp_path / "class", {"ala/$(exit 1) a;b.sh": SHELL_BOT})
    options = IntakeOptions(build=f"cp {mark} bot.sh", run="sh bot.sh")
    results = results_of(contest(games=2), [work, "random"], tmp_path / "out", intake=options)
    assert results.left_out == []
