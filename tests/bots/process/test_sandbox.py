"""Each guard of the sandbox, against files and listeners made here. All tries are small."""

import io
import re
import socket
import subprocess
import sys
import tarfile
from contextlib import closing

import psutil
import pytest
from typer.testing import CliRunner

from karty.bots.faults import FaultError
from karty.bots.process import family, remedies, sandbox
from karty.bots.process.build import _unpack, build
from karty.bots.process.sandbox import Sandbox, choose_sandbox
from karty.bots.seats import SeatSettings, seat_for
from karty.classroom.intake.entrant import IntakeOptions
from karty.classroom.intake.reading import Intake
from karty.cli.app import app
from karty.core.errors import KartyError
from tests.bots.process.seating import TERMS, against_random, needs_sandbox
from tests.classroom.processes import is_gone, wait_until
from tests.classroom.submissions import FIRST_FIT, contest, hold, in_threads, strategy, write

SHUT_IN = Sandbox()
CAN = "def can(act):\n    try: act(); return True\n    except OSError: return False"


def seated(folder, source, box=SHUT_IN, terms=TERMS):
    write(folder, {"class/ala/bot.py": source, "class/ala/data.txt": "17"})
    (folder / "copies").mkdir(exist_ok=True)
    (entrant,) = Intake(terms.game, IntakeOptions(), folder / "copies").read(
        [folder / "class"], print
    )
    seat_terms = SeatSettings(terms.game, terms.rules, terms.limits, sandbox=box)
    return closing(seat_for(entrant.spec, seat_terms, entrant.snapshot))


def reported(folder, expression, box=SHUT_IN, top=""):
    """What a strategy finds the expression to be."""
    with seated(folder, strategy(f"raise ValueError({expression})", f"{CAN}\n{top}"), box) as seat:
        return against_random(seat).faults[0].reason.removeprefix("raised ValueError: ")


@needs_sandbox
@pytest.mark.parametrize(("box", "is_open"), [(SHUT_IN, False), (None, True)], ids=["on", "off"])
def test_it_reaches_nothing_of_the_teachers(tmp_path, monkeypatch, box, is_open):
    monkeypatch.setenv("TEACHERS_OWN", "1")
    marks = write(tmp_path, {"marks.txt": "5"}) / "marks.txt"
    with socket.create_server(("127.0.0.1", 0)) as listener:
        tries = [
            f"can(lambda: open({str(marks)!r}).read())",
            f"can(lambda: open({str(tmp_path / 'class/ala/bot.py')!r}, 'a').close())",
            f"can(lambda: socket.create_connection({listener.getsockname()}, 5))",
            f"can(lambda: os.kill({psutil.Process().pid}, 0))",
            "'TEACHERS_OWN' in os.environ",
        ]
        assert reported(tmp_path, f"[{', '.join(tries)}]", box, "import socket") == str(
            [is_open] * 5
        )


@needs_sandbox
def test_it_reads_its_own_files_and_writes_only_to_its_scratch_folder(tmp_path):
    places = "'/submission', '/', '/dev', '/usr', sys.prefix + '/lib', karty.__path__[0], '.'"
    found = f"open('data.txt').read(), [os.access(each, os.W_OK) for each in ({places})]"
    assert reported(tmp_path, found, top="import karty") == str(("17", [False] * 6 + [True]))


@needs_sandbox
def test_a_private_folder_among_the_software_is_hidden(tmp_path, monkeypatch):
    software = write(tmp_path / "software", {"tool.txt": "", "results/seed.txt": "1"})
    monkeypatch.setattr(
        sandbox, "_software_paths", lambda real=sandbox._software_paths: [*real(), software]
    )
    listings = (
        f"[sorted(os.listdir(each)) for each in {(str(software), str(software / 'results'))}]"
    )
    box = Sandbox((str(software / "results"),))
    assert reported(tmp_path, listings, box) == "[['results', 'tool.txt'], []]"


@needs_sandbox
def test_its_processes_and_its_disk_run_out_early(tmp_path, monkeypatch):
    monkeypatch.setattr(sandbox, "MOST_TASKS", 8)
    monkeypatch.setattr(sandbox, "SCRATCH_MEGABYTES", 2)
    top = "import subprocess, pathlib"
    started = "sum(can(lambda: subprocess.Popen(['sleep', '20'])) for _ in range(12))"
    written = "sum(can(lambda: pathlib.Path(str(n)).write_bytes(bytes(2**19))) for n in range(8))"
    assert reported(tmp_path, f"0 < {started} < 8, {written}", top=top) == "(True, 4)"


@needs_sandbox
def test_the_memory_of_its_children_counts_even_between_moves(tmp_path, monkeypatch):
    monkeypatch.setattr(family, "_SECONDS_BETWEEN_MEMORY_CHECKS", 0.1)
    hoard = "import time; time.sleep(0.5); kept = b'x' * 45 * 2**20; time.sleep(30)"
    top = f"import subprocess\nfor _ in 'ab': subprocess.Popen([sys.executable, '-Sc', {hoard!r}])"
    with seated(tmp_path, strategy(top=top)) as seat:
        seat.start_game(0)
        wait_until(lambda: seat.child.family.is_too_large, 25)
        assert against_random(seat).faults[0].kind == "memory"


ESCAPES = "import subprocess\nsubprocess.Popen(['sleep', '30'], start_new_session=True)"
WORKER = """
import sys
from pathlib import Path
from tests.bots.process.test_sandbox import ESCAPES, seated, strategy
with seated(Path(sys.argv[1]), strategy(top=ESCAPES)) as seat:
    seat.start_game(0)
    print(flush=True)
    input()
"""


@needs_sandbox
def test_nothing_outlives_a_killed_worker(tmp_path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", WORKER, tmp_path], **pipes) as worker:
        worker.stdout.readline()
        started = psutil.Process(worker.pid).children(recursive=True)
        assert "sleep" in [each.name() for each in started]
        worker.kill()
    wait_until(lambda: all(map(is_gone, started)), 10)


@needs_sandbox
def test_faults_are_named_as_they_are_outside(tmp_path):
    with seated(tmp_path, strategy("os.abort()")) as seat:
        assert "brought its process down: Abort" in against_random(seat).faults[0].reason
    with seated(tmp_path, strategy("time.sleep(9)"), terms=contest(move_seconds=0.5)) as seat:
        assert 'File "bot.py", line 6' in against_random(seat).faults[0].traceback


@needs_sandbox
def test_the_search_is_not_compiled_again_inside(tmp_path):
    body = f"analyse(self.view, 10)\nassert os.listdir('/tmp/kernels')\n{FIRST_FIT}"
    with seated(tmp_path, strategy(body), terms=contest(move_seconds=8)) as seat:
        assert against_random(seat).faults == {}


@needs_sandbox
def test_a_build_is_shut_in_too_and_brings_no_link_out(tmp_path):
    marks = write(tmp_path, {"marks.txt": "5", "work/a.txt": "a"}) / "marks.txt"
    build(f"cp a.txt b.txt; ln -s {marks} link; ! cat {marks}", tmp_path / "work", SHUT_IN)
    assert sorted(path.name for path in (tmp_path / "work").iterdir()) == ["a.txt", "b.txt"]
    with pytest.raises(FaultError, match="build failed") as raised:
        build("echo no such class >&2; exit 3", tmp_path / "work", SHUT_IN)
    assert raised.value.fault.traceback == "no such class"


@pytest.mark.parametrize("name", ["../outside.txt", "{}/outside.txt"])
def test_what_a_build_made_stays_in_its_folder(tmp_path, name):
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w") as made:
        made.addfile(tarfile.TarInfo(name.format(tmp_path)))
    with pytest.raises(FaultError, match="outside its folder"):
        _unpack(io.BytesIO(archive.getvalue()), tmp_path / "work")
    assert not (tmp_path / "outside.txt").exists()


@needs_sandbox
def test_a_loose_file_gets_no_rivals_code(tmp_path):
    files = {"ala.py": strategy(), "ola.py": strategy(top="import ala  # 'ala.py'")}
    standings = hold(
        contest(games=2), [write(tmp_path / "class", files), "random"], tmp_path / "out"
    )
    assert "No module named 'ala'" in standings.players[-1].charges[0].fault.reason


def test_without_it_auto_warns_and_required_refuses(monkeypatch):
    monkeypatch.setattr(sandbox, "why_unavailable", sandbox.why_unavailable.__wrapped__)
    monkeypatch.setattr(sys, "platform", "win32")
    box, warning = choose_sandbox("auto", [])
    assert (box, "The sandbox is off" in warning, "WSL" in warning) == (None, True, True)
    assert choose_sandbox("off", []) == (None, None)
    with pytest.raises(KartyError, match="is required"):
        choose_sandbox("required", [])


@pytest.mark.parametrize(
    ("given", "is_refused"),
    [
        ("tournament makao class random --out out", True),
        ("tournament makao class/ala/bot.py class/ola.py --out out", True),
        ("check makao class", True),
        ("tournament makao class random --out out --sandbox off", False),
        ("tournament makao class/ola.py random --out out", False),
        ("check makao class/ala", False),
        ("check makao class/ola.py", False),
    ],
)
def test_a_class_needs_the_sandbox_and_ones_own_work_does_not(
    tmp_path, monkeypatch, given, is_refused
):
    monkeypatch.setattr(sandbox, "why_unavailable", lambda: "Mend it so.")
    files = {"class/ala/bot.py": strategy(), "class/ola.py": strategy("return cards[:0]")}
    monkeypatch.chdir(write(tmp_path, files))
    with in_threads():
        result = CliRunner().invoke(app, [*given.split(), "-n", "2"])
    assert result.exit_code == is_refused
    assert bool(re.search(r"Mend it so.\n.*--sandbox off", str(result.exception))) == is_refused
    assert not (is_refused and (tmp_path / "out").exists())


@pytest.mark.parametrize(
    ("said", "files", "remedy"),
    [
        ("setting up uid map: Permission denied", {"switch": "1\n"}, "apparmor_parser -r"),
        ("No permissions to create new namespace", {"switch": "0\n"}, "max_user_namespaces"),
        ("No permissions to create new namespace", {"container": ""}, "Run karty outside it"),
        ("Unknown option --disable-userns", {}, "0.8 or later"),
    ],
)
def test_the_remedy_fits_the_system(tmp_path, monkeypatch, said, files, remedy):
    monkeypatch.setattr(remedies, "_APPARMOR_SWITCH", write(tmp_path, files) / "switch")
    monkeypatch.setattr(remedies, "_SIGNS_OF_A_CONTAINER", [tmp_path / "container"])
    assert remedy in remedies.for_failing_bubblewrap("/usr/bin/bwrap", said)
