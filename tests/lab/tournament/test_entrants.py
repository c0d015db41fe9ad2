import unicodedata

import pytest

from karty.catalogue import game_named
from karty.core.errors import InputError
from karty.lab.tournament.entrants import UnusableEntrant, fingerprint, is_unchanged, read_entrants
from tests.lab.tournament.classroom import strategy, write

BOT = strategy()


def entered(*given, game="makao", out=None, notes=None):
    notify = print if notes is None else notes.append
    out = out or given[0] / "results" / "makao"
    return {e.name: e for e in read_entrants(game_named(game), map(str, given), out, notify)}


def test_a_platforms_export_is_named_after_its_folders(tmp_path):
    files = {
        "Jan Kowalski_4711_assignsubmission_file_/bot.py": BOT,
        "Jan Kowalski_4712_assignsubmission_file/project/src/Bot.PY": BOT,
        f"{unicodedata.normalize('NFD', 'Żaneta Łoś')}/bot.py": BOT,
        "random.py": BOT,
        "__MACOSX/Jan/._bot.py": b"\0",
        "__pycache__/random.cpython-311.pyc": b"\0",
        ".DS_Store": b"\0",
        "__init__.py": "",
        "results/makao/standings.csv": "",
        "last year/tournament.sqlite": "",
        "ola.py.txt": BOT,
    }
    notes = []
    entrants = entered(write(tmp_path, files), "random", notes=notes)
    assert list(entrants) == ["Jan Kowalski", "Jan Kowalski#2", "random#2", "Żaneta Łoś", "random"]
    assert entrants["Jan Kowalski#2"].source == BOT
    assert notes[0] == f"Left out {tmp_path / 'ola.py.txt'}: its name does not end in .py."
    told = [note.partition(" is entered as ")[2] for note in notes[1:]]
    assert told == ["Jan Kowalski.", "Jan Kowalski#2.", "random#2."]


def test_the_strategy_is_found_among_a_students_other_files(tmp_path):
    files = {
        "ala/mine.py": strategy(top="import base"),
        "ala/base.py": "class Base(object): pass",
        "ala/main.py": "import mine",
        "ala/test_mine.py": "import mine, unittest\nclass Test(unittest.TestCase): pass",
        "ala/env/pyvenv.cfg": "",
        "ala/env/lib/other.py": BOT,
    }
    ala = entered(write(tmp_path, files))["ala"]
    assert ala.path.endswith("mine.py")
    assert list(ala.helpers) == ["base"]


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({"ala/bot.zip": b"PK"}, "The folder holds no .py file, only bot.zip."),
        ({"ala/a.py": BOT, "ala/b.py": BOT}, "Several files could be the strategy: a.py, b.py."),
        ({"ala.py": b"PK\x03\x04"}, "ala.py is a zip archive or a Word document"),
        ({"ala.py": b"#" * (2**20 + 1)}, "larger than the limit of 1 MB"),
    ],
)
def test_what_cannot_be_used_is_entered_with_the_reason(tmp_path, files, reason):
    ala = entered(write(tmp_path, files))["ala"]
    assert isinstance(ala, UnusableEntrant)
    assert reason in ala.reason
    assert str(tmp_path) not in ala.reason


def test_a_range_enters_each_value(tmp_path):
    assert list(entered("limit:15..17", game="oczko", out=tmp_path)) == [
        "limit:15",
        "limit:16",
        "limit:17",
    ]


@pytest.mark.parametrize(
    ("given", "reason"),
    [("", "holds no .py file"), ("/gone.py", "no such file"), ("/gone/", "There is no folder")],
)
def test_a_wrong_argument_is_refused(tmp_path, given, reason):
    with pytest.raises(InputError, match=reason):
        entered(f"{tmp_path}{given}", out=tmp_path / "out")


def test_a_fingerprint_follows_the_code_and_not_how_it_is_saved(tmp_path, monkeypatch):
    def prints(files):
        entrants = entered(write(tmp_path, files) / "ala.py", "tools:Bot", out=tmp_path)
        return [fingerprint(entrant) for entrant in entrants.values()]

    monkeypatch.chdir(tmp_path)
    source = strategy(top="import tools  # zażółć")
    file, module = prints({"ala.py": source, "tools.py": "N = 1"})
    assert prints({"ala.py": source.replace("\n", "\r\n").encode("cp1250")}) == [file, module]
    assert not {file, module} & set(prints({"tools.py": "N = 2"}))


def test_a_fingerprint_covers_packages_and_still_fits_one_stored_without_them(tmp_path):
    def current(files):
        return fingerprint(entered(write(tmp_path, files) / "ala.py", out=tmp_path)["ala"])

    released = "3c3ac48fc7d6d99df8d17aba7a2ac292cebde07b8ea91ce1a94bd90795fddc44"
    files = {
        "ala.py": "import tools\nfrom logic.pick import N\n",
        "tools.py": "FILE = 'n.txt'",
        "n.txt": "17",
        "logic/pick.py": "import extra\nN = 1",
        "extra.py": "",
    }
    first = current(files)
    assert is_unchanged(released, first)
    assert not is_unchanged(first, current({"logic/pick.py": "import extra\nN = 2"}))
    assert not is_unchanged(released, current({"tools.py": ""}))


def test_a_data_file_is_part_of_its_entrant_and_a_helper_is_no_entrant(tmp_path):
    (tmp_path / "ola.py").write_text(f"import common\n{BOT}")
    (tmp_path / "common.py").write_text("FILE = 'limit.txt'")
    fingerprints, notes = set(), []
    for limit in ("17", "2"):
        (tmp_path / "limit.txt").write_text(limit)
        entrants = entered(tmp_path, notes=notes)
        fingerprints.add(fingerprint(entrants["ola"]))
    assert (list(entrants), notes, len(fingerprints)) == (["ola"], [], 2)


def test_a_built_in_player_keeps_its_name_and_the_clash_is_told(tmp_path):
    (tmp_path / "random.py").write_text(BOT)
    notes = []
    entrants = entered(tmp_path, "random", notes=notes)
    assert fingerprint(entrants["random"]) == "built-in"
    assert notes == [f"{tmp_path / 'random.py'} is entered as random#2."]
