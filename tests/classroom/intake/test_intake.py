import errno
import os
import struct
import tempfile
import unicodedata
import zipfile
import zlib
from pathlib import Path
from textwrap import indent

import pytest

from karty.catalogue import game_named
from karty.classroom.intake import files
from karty.classroom.intake.entrant import IntakeOptions
from karty.classroom.intake.reading import Intake
from karty.core.errors import InputError, KartyError
from tests.classroom.submissions import contest, hold, notebook, rows, strategy, write, zipped

BOT, OTHER = strategy(), strategy("return []")
STARTER = game_named("makao").starter
TESTS = "import unittest\nclass Tests(unittest.TestCase):\n    def test_it(self): pass\n"


@pytest.fixture
def entered(tmp_path):
    """Reads a class with these files, or else the arguments given."""

    def read(class_files, *given, game="makao", folder="class", **options):
        work, out = write(tmp_path / folder, class_files), tmp_path / folder / "results" / "makao"
        workspace = Path(tempfile.mkdtemp(dir=tmp_path))
        intake = Intake(game_named(game), IntakeOptions(**options), workspace, [out])
        read.notes, read.left_out = [], intake.left_out
        return {each.name: each for each in intake.read(given or [work], read.notes.append)}

    return read


def classes(**bases):
    """A file with a class of each name, whose body differs from the others'."""
    bodies = (f"class {name}({base}):\n    own = {name!r}\n" for name, base in bases.items())
    return "from karty.makao import *\n" + "".join(bodies)


def summary(entrants):
    return {name: (each.id, each.entry or each.problem.reason) for name, each in entrants.items()}


MOODLE = {
    "Jan Kowalski_4711_assignsubmission_file_/bot.py": BOT,
    "Jan Kowalski_4711_assignsubmission_onlinetext_/onlinetext.html": "",
    "Jan Kowalski_4712_assignsubmission_file/project/src/Bot.PY": BOT,
    "Ola_9_assignsubmission_file_bot.py": strategy(top="import my_tools"),
    "Ola_9_assignsubmission_file_my_tools.py": "",
    "Ola_9_assignsubmission_onlinetext_onlinetext.html": "",
    "Ula_5_assignsubmission_onlinetext/onlinetext.html": "",
    "Zed_3_assignsubmission_file_work.zip": zipped({"work\\bot.py": BOT, "__MACOSX/._bot.py": ""}),
    f"{unicodedata.normalize('NFD', 'Żaneta')}_1_assignsubmission_file/bot.ipynb": notebook(BOT),
}


@pytest.mark.parametrize("packing", ["folder", "zip", "zip of a folder"])
def test_moodles_names_lose_their_suffixes_and_keep_their_ids(entered, tmp_path, packing):
    members = {f"{'Makao/' * (packing != 'zip')}{name}": text for name, text in MOODLE.items()}
    packed = {"all.zip": zipped(members)}, tmp_path / "class" / "all.zip"
    entrants = entered(MOODLE) if packing == "folder" else entered(*packed)
    assert summary(entrants) == {
        "Jan Kowalski": ("4711", "bot.py:Bot"),
        "Jan Kowalski#2": ("4712", "project/src/Bot.PY:Bot"),
        "Ola": ("9", "bot.py:Bot"),
        "Ula": ("5", "Only online text was handed in, and no file."),
        "Zed": ("3", "work.zip/work/bot.py:Bot"),
        "Żaneta": ("1", "bot.ipynb:Bot"),
    }
    assert list(entrants["Ola"].spec.modules) == ["my_tools.py"]


def test_teams_gives_the_highest_version_of_the_assignment_meant(entered):
    submitted = {
        "Ala/Makao/Version 9/bot.py": OTHER,
        "Ala/Makao/Version 10/bot.py": BOT,
        "Ala/Sorting/Version 1/sort.py": "",
        "Ola/Makao/Version 1/bot.py": BOT,
        "Ola/Makao II/Version 1/bot.py": BOT,
    }
    export = {f"Submitted files/{name}": text for name, text in submitted.items()}
    found = summary(entered(export | {"Working files/Ala/Makao/bot.py": OTHER}))
    assert found["Ala"] == (None, "Makao/Version 10/bot.py:Bot")
    assert "Several assignments could be meant: Makao, Makao II" in found["Ola"][1]
    for options in ({"assignment": "makao ii"}, {"file": "Makao II/bot.py"}):
        assert summary(entered({}, **options))["Ola"] == (None, "Makao II/Version 1/bot.py:Bot")
    assert "There is no Oczko, only Makao" in summary(entered({}, assignment="Oczko"))["Ala"][1]


@pytest.mark.parametrize("folder", ["lab-3-submissions", "cloned"])
def test_github_classrooms_repositories_are_named_after_their_users(entered, folder):
    names = [
        f"lab-3-{user}/{file}" for user in ("ala", "ola-k") for file in ("bot.py", ".git/HEAD")
    ]
    found = entered(dict.fromkeys(names, BOT), folder=folder)
    assert summary(found) == {"ala": ("ala", "bot.py:Bot"), "ola-k": ("ola-k", "bot.py:Bot")}


def test_clutter_is_passed_over_and_a_stray_file_is_told(entered, tmp_path):
    clutter = [".DS_Store", "__init__.py", "results/makao/x.csv", "old/tournament.sqlite"]
    work = dict.fromkeys(clutter, "") | dict.fromkeys(("random.py", "ola.py.txt"), BOT)
    entrants = entered(work, tmp_path / "class", "random")
    assert [(name, each.is_student) for name, each in entrants.items()] == [
        ("random#2", True),
        ("random", False),
    ]
    assert entered.notes == [f"{Path('class', 'random.py')} is entered as random#2."]
    assert entered.left_out == [("ola.py.txt", "It is not a .py file, a notebook or a zip.")]


@pytest.mark.parametrize(
    ("work", "entry"),
    [
        ({"bot.py": BOT, "test_bot.py": f"import bot\n{classes(Passer='bot.Bot')}"}, "bot.py:Bot"),
        ({"bot.py": BOT, "tests/helpers.py": classes(Passer="Strategy")}, "bot.py:Bot"),
        ({"bot.py": BOT, "errors.py": "class Empty(Exception): pass"}, "bot.py:Bot"),
        ({"bot.py": BOT, "env/pyvenv.cfg": "", "env/lib/other.py": OTHER}, "bot.py:Bot"),
        (
            {"a.py": classes(Human="Strategy", RandomStrategy="Strategy", Mine="Strategy")},
            "a.py:Mine",
        ),
        (
            {"a.py": classes(Mine="Strategy", Human="Mine"), "b.py": classes(Losowa="Strategy")},
            "a.py:Mine",
        ),
        (
            {"a.py": "import b\nclass Top(b.Base): pass", "b.py": classes(Base="Strategy")},
            "a.py:Top",
        ),
        ({"a.py": "import karty.makao as m\nclass A(m.Strategy): pass", "b.py": ""}, "a.py:A"),
        ({"a.py": classes(Calm="Strategy") + "class Mine(Strategy): helper = Calm()"}, "a.py:Mine"),
        ({"bot.py": BOT, "start.py": STARTER}, "bot.py:Bot"),
        ({"bot.py": STARTER, "testowy_bot.py": BOT}, "testowy_bot.py:Bot"),
        ({"bot.py": STARTER, "test_bot.py": BOT}, "test_bot.py:Bot"),
        ({"bot.py": STARTER, "mine.py": BOT + TESTS}, "mine.py:Bot"),
        ({"bot.py": STARTER.replace("My", "Old").replace("Plays", ""), "a.py": BOT}, "a.py:Bot"),
        ({"bot.py": STARTER, "a.py": classes(Human="Strategy")}, "bot.py:MyStrategy"),
        ({"bot.py": STARTER, "test_bot.py": TESTS}, "bot.py:MyStrategy"),
        ({"bot.py": STARTER, "a.ipynb": notebook(f"%%writefile b.py\n{BOT}")}, "a.ipynb/b.py:Bot"),
        ({"bot.py": BOT, "trials.py": f"import bot\n{classes(A='bot.Bot')}{TESTS}"}, "bot.py:Bot"),
        ({"bot.py": BOT, "copy/bot.py": BOT}, "bot.py:Bot"),
        ({"bot.py": BOT + "(", "other.py": classes(RandomStrategy="Strategy")}, "bot.py"),
        ({"test.py": BOT}, "test.py:Bot"),
    ],
)
def test_the_strategy_is_chosen_by_what_the_classes_are(entered, work, entry):
    assert entered({f"ala/{name}": text for name, text in work.items()})["ala"].entry == entry


@pytest.mark.parametrize(
    "other",
    [
        {"tests/helpers.py": BOT},
        {"test_bot.py": BOT + TESTS},
        {"mine.py": classes(RandomStrategy="Strategy")},
        {"mine.py": BOT.replace("(Strategy)", "")},
        {"mine.py": f"if True:\n{indent(BOT, '    ')}"},
        {"mine.ipynb": "[1"},
        {"mine.rar": "Rar!"},
        {"mine.py.txt": BOT},
        {"Bot.java": ""},
    ],
    ids=str,
)
def test_the_starter_is_not_graded_beside_what_may_be_the_strategy(entered, other):
    work = {f"ala/{name}": text for name, text in ({"bot.py": STARTER} | other).items()}
    for options in ({}, {"file": "bot.py"}):
        ala = entered(work, **options)["ala"]
        assert ala.spec is None
        assert f"untouched starter, and the strategy may be in {next(iter(other))}" in ala.doubt


@pytest.mark.parametrize("other", [{"mine": BOT}, {"mine.py": "def best_move(cards): pass"}])
def test_the_starter_is_not_graded_beside_a_misnamed_file_or_a_bare_function(entered, other):
    work = {f"ala/{name}": text for name, text in ({"bot.py": STARTER} | other).items()}
    assert f"the strategy may be in {next(iter(other))}." in entered(work)["ala"].doubt


def test_a_variant_made_for_a_comparison_is_not_taken_for_the_strategy(entered):
    trial = "import karty\nfrom bot import Bot\nclass Idle(Bot): pass\nkarty.compare(Bot, Idle)"
    doubt = entered({"ala/bot.py": BOT, "ala/trial.py": trial})["ala"].doubt
    assert doubt.startswith("Several could be the strategy: bot.py:Bot, trial.py:Idle.")


def test_neither_file_nor_run_gets_the_starter_graded(entered):
    work = {"ala/bot.py": STARTER, "ala/mine.py": BOT, "ola/bot.py": STARTER, "ola/Bot.java": ""}
    found = entered(work, file="bot.py", run="java Bot")
    assert (found["ala"].entry, found["ola"].is_program) == ("mine.py:Bot", True)


def test_a_students_own_folders_are_not_taken_for_versions(entered):
    ala = entered({"ala/bot.py": BOT, "ala/Version 2/bot.py": OTHER})["ala"]
    assert ala.doubt.startswith("Several could be the strategy")


@pytest.mark.parametrize("ending", ["file.", "file_.", "file_"])
def test_moodles_folder_may_end_in_a_dot(entered, tmp_path, ending):
    members = {
        f"Jan Nowak Jr._7_assignsubmission_{ending}/bot.py": BOT,
        f"Jan Nowak Jr._7_assignsubmission_{ending.replace('file', 'onlinetext')}/a.py": OTHER,
    }
    found = entered({"all.zip": zipped(members)}, tmp_path / "class" / "all.zip")
    assert summary(found) == {"Jan Nowak Jr.": ("7", "bot.py:Bot")}


def test_canvas_files_are_gathered_under_the_names_that_the_student_gave(entered):
    found = entered(
        {
            "falkbo_LATE_3102_900002_bot-1.py": strategy(top="import my_tools"),
            "falkbo_LATE_3102_900003_my_tools-2.py": "",
            "falkbo_3105_900004_bot.py": BOT,
            "moorcy_3103_text.html": "",
        }
    )
    assert summary(found) == {
        "falkbo": ("3105", "bot.py:Bot"),
        "falkbo#2": ("3102", "bot-1.py:Bot"),
        "moorcy": ("3103", "Only online text was handed in, and no file."),
    }
    assert list(found["falkbo#2"].spec.modules) == ["my_tools.py"]


@pytest.mark.parametrize(
    ("stored", "is_current", "name"),
    [(b"?ucja ?ak", True, "Łucja Żak"), (b"Jo\xc6o", True, "João"), (b"\x9ducja", False, "Łucja")],
)
def test_a_zips_names_follow_the_unicode_path_field(tmp_path, stored, is_current, name):
    path, placeholder = stored + b"/bot.py", b"X" * len(stored)
    field = struct.pack("<BL", 1, zlib.crc32(path) + (not is_current))
    field += f"{name if is_current else 'Renamed'}/bot.py".encode()
    member = zipfile.ZipInfo(f"{placeholder.decode()}/bot.py")
    member.extra = struct.pack("<HH", 0x7075, len(field)) + field
    archive = write(tmp_path, {"a.zip": zipped({member: BOT}).replace(placeholder, stored)})
    files.unpack(archive / "a.zip", tmp_path / "a", files.Allowance.of_class(), "a.zip")
    assert os.listdir(tmp_path / "a") == [name]  # noqa: PTH208


def test_file_settles_a_doubt_and_leaves_the_others_alone(entered):
    work = {"ala/a.py": BOT, "ala/b.py": classes(One="Strategy", Two="Strategy"), "ola/c.py": BOT}
    assert [each.entry for each in entered(work, file="A.py").values()] == ["a.py:Bot", "c.py:Bot"]
    assert entered(work, file="b.py:Two")["ala"].entry == "b.py:Two"


@pytest.mark.parametrize(
    ("work", "reason"),
    [
        ({"ala/bot.zip": b"PK"}, "Cannot unpack bot.zip"),
        ({"ala/Bot.java": ""}, "only Bot.java. A program in another language needs `run`"),
        (
            {"ala/a.py": BOT, "ala/b.py": OTHER},
            "Several could be the strategy: a.py:Bot, b.py:Bot.",
        ),
        ({"ala/a.py": "", "ala/b.py": "", "ala/test_a.py": BOT}, "in a.py, b.py, outside tests"),
        ({"ala.py": b"PK\x03\x04"}, "ala.py is a zip archive or a Word document"),
        ({"ala.py": b"#" * (2**20 + 1)}, "larger than the limit of 1 MB"),
        ({"ala.ipynb": "[1"}, "ala.ipynb is damaged"),
        ({"ala.zip": zipped({"../out.py": BOT})}, "leads outside it"),
        ({"ala.zip": zipped({"C:\\out.py": BOT})}, "leads outside it"),
        ({"ala.zip": zipped({str(n): "" for n in range(2001)})}, "limit of 2,000 files or 100 MB"),
    ],
)
def test_what_cannot_be_used_is_entered_with_the_reason(entered, tmp_path, work, reason):
    problem = entered(work)["ala"].problem
    assert reason in problem.reason
    assert str(tmp_path) not in problem.reason
    assert not list(tmp_path.rglob("*out.py"))


def test_an_archive_that_would_swell_is_refused_before_it_is_written(tmp_path):
    archive = write(tmp_path, {"a.zip": zipped({"zeros": bytes(2**21)})}) / "a.zip"
    with pytest.raises(InputError, match="limit of 9 files or 1 MB"):
        files.unpack(archive, tmp_path / "a", files.Allowance("work", 9, 1), "a.zip")
    assert not list((tmp_path / "a").iterdir())


@pytest.mark.skipif(os.name == "nt", reason="needs links")
def test_a_link_is_not_followed(entered, tmp_path):
    write(tmp_path, {"marks.txt": "5", "class/ala/bot.py": BOT})
    (tmp_path / "class/ala/data.txt").symlink_to(tmp_path / "marks.txt")
    assert [path.name for path in Path(entered({})["ala"].snapshot).iterdir()] == ["bot.py"]


def test_packages_notebooks_parameters_and_modules_play(tmp_path, monkeypatch):
    work = {
        "class/ala/src/game/bot.py": strategy(top="from .tools import N\nimport game.tools"),
        "class/ala/src/game/tools.py": "N = 1",
        "class/ola.ipynb": notebook(BOT),
        "mine.py": f"{strategy('assert self.n > 1; return []')}    n = 1",
    }
    monkeypatch.chdir(write(tmp_path, work))
    standings = hold(
        contest(games=2), ["class", "mine:Bot:n=2"], Path("out"), against=["mine.py:n=3"]
    )
    assert [(row["games"], row["faults"]) for row in rows(standings)] == [(2, 0)] * 3


def test_a_range_enters_each_value(entered):
    assert list(entered({}, "limit:15..17", game="oczko")) == ["limit:15", "limit:16", "limit:17"]


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        ("", "holds no .py file"),
        ("/gone.py", "no such file"),
        ("/gone/", "There is no folder"),
        ("/gone.zip", "There is no file"),
    ],
)
def test_a_wrong_argument_is_refused(entered, tmp_path, given, reason):
    with pytest.raises(InputError, match=reason):
        entered({".hidden": ""}, f"{tmp_path / 'class'}{given}")


def test_a_fingerprint_follows_the_code_and_not_how_it_is_saved(entered, tmp_path, monkeypatch):
    def prints(work):
        return [
            each.fingerprint for each in entered(work, "ala.py", "tools:Bot", folder="").values()
        ]

    monkeypatch.chdir(tmp_path)
    source = strategy(top="import tools  # zażółć")
    file, module = prints({"ala.py": source, "tools.py": "N = 1"})
    assert prints({"ala.py": source.replace("\n", "\r\n").encode("cp1250")}) == [file, module]
    assert not {file, module} & set(prints({"tools.py": "N = 2"}))


def test_a_data_file_is_part_of_its_entrant_and_a_helper_is_no_entrant(entered):
    work = {
        "ola.py": f"import common, lib.more\n{BOT}",
        "common.py": "F = 'limit.txt'",
        "lib/more.py": "",
    }
    first, second = (entered(work | {"limit.txt": limit}) for limit in ("17", "2"))
    assert (list(second), entered.left_out) == (["ola"], [])
    assert first["ola"].fingerprint != second["ola"].fingerprint


def test_a_loose_file_brings_what_it_names_and_nothing_else(entered, tmp_path):
    top = "sys.path.append('lib')\nimport tools\nload('late', 'data', 'n.txt')"
    beside = ["data/n.txt", "late.py", "lib/tools.py", "lib/other.py", "marks.csv"]
    work = dict.fromkeys(beside, "") | {"ala.py": strategy(top=top)}
    snapshot = Path(entered(work, tmp_path / "class" / "ala.py")["ala"].snapshot)
    copied = [path.relative_to(snapshot).as_posix() for path in files.files_in(snapshot)]
    assert copied == ["ala.py", *beside[:3]]


def test_trained_weights_are_part_of_a_fingerprint(entered, tmp_path):
    given = f"learned:{tmp_path / 'class' / 'own.weights'}"
    prints = {entered({"own.weights": each}, given)["learned:own"].fingerprint for each in "ab"}
    assert len(prints) == 2


def test_a_full_disk_is_not_blamed_on_a_student(entered, monkeypatch):
    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(files.shutil, "copyfileobj", fail)
    with pytest.raises(KartyError, match="Is the disk full"):
        entered({"ala.py": BOT})
