"""A class's solutions go from the platform's download to grades, as a tournament's work does."""

import csv
import json
import re
import zipfile

import pytest

import karty
from karty.core.errors import InputError
from tests.classroom.exercises.solving import exercise, solution
from tests.classroom.submissions import write, zipped
from tests.cli import running

MARKUP = "<img src=x>"
LIMIT_SLIP = ("total < self.limit", "total <= self.limit")
SKELETON = exercise("oczko").skeleton("python")[1]
SHORT = SKELETON.replace(
    "    raise NotImplementedError  # return totals, points",
    "    return [0] * len(player_names), [1] * len(player_names)",
)
WORK = {
    "Ala Lis_1": {"oczko.py": solution("oczko.py")},
    "Ola Kot_2": {"oczko.py": solution("oczko.py", *LIMIT_SLIP)},
    "Ela Sowa_3": {"oczko.py": SHORT},
    "Jan Wilk_4": {"oczko.py": SHORT + "\n"},
    "Ewa Mysz_5": {"oczko.py": f"raise ValueError({MARKUP!r})"},
    "Iza Kret_6": {"a.py": solution("oczko.py"), "b.py": solution("oczko.py", *LIMIT_SLIP)},
}
ROSTER = "Name,Grade\n" + "".join(f"{name[:-2]},\n" for name in (*WORK, "Nikt Nic_7"))


def verify(folder, **options):
    options = {"out": folder / "out", "sandbox": "auto", "notify": print, **options}
    return karty.verify("oczko", folder / "download.zip", **options)


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    members = {
        f"{student}_assignsubmission_file/{name}": text
        for student, files in WORK.items()
        for name, text in files.items()
    }
    folder = write(
        tmp_path_factory.mktemp("class"), {"download.zip": zipped(members), "list.csv": ROSTER}
    )
    scores = verify(folder, roster=folder / "list.csv", grades="2=0,3=0.5,5=1", lang="pl")
    return folder / "out", scores


def test_a_class(graded):
    out, scores = graded
    document = json.loads((out / "standings.json").read_text(encoding="utf-8"))
    assert document == scores.as_dict()
    with (out / "worksheet.csv").open(encoding="utf-8-sig") as file:
        rows = {row["Name"]: (row["Grade"], row["Result"]) for row in csv.DictReader(file)}
    assert rows["Ala Lis"] == ("5", "Wynik: 1,00 (100/100 pkt).")
    assert [grade for grade, _ in rows.values()] == ["5", "2", "2", "2", "", "", ""]
    assert [each["name"] for each in document["to_decide"]] == ["Ewa Mysz", "Iza Kret"]
    assert {"name": "Nikt Nic", "reason": "Handed in nothing."} in document["left_out"]
    assert [(each["check"], each["students"]) for each in document["mistakes"]] == [
        ("deck.order", ["Ela Sowa", "Jan Wilk"]),
        ("player.limit", ["Ola Kot"]),
    ]
    # Ela and Jan share little but the skeleton.
    assert document["similar"] == [["Ala Lis", "Iza Kret", "Ola Kot"]]

    with zipfile.ZipFile(out / "feedback.zip") as archive:
        pages = {name.split("_")[0]: archive.read(name).decode() for name in archive.namelist()}
    assert len(pages) == len(WORK)
    assert "player.limit" in pages["Ola Kot"].partition("Co poprawić")[2].partition("Testy")[0]
    assert "Ala" not in pages["Ola Kot"]
    report, ranking = ((out / f"{name}.html").read_text("utf-8") for name in ("report", "ranking"))
    assert "&lt;img src=x&gt;" in report
    assert MARKUP not in report + pages["Ewa Mysz"]
    assert scores.aliases["Ala Lis"] in ranking
    assert "Ala Lis" not in ranking
    # The report quotes the students' messages, so it is in their language throughout.
    assert "Nikt Nic:</b> Nie oddano pracy." in report
    assert not re.search(r"\b(the|and|for)\b", report.partition("<body>")[2], re.IGNORECASE)
    assert 'Ala Lis <a class="tag" href="copies.html">podobna</a>' in report
    assert "<li>Ala Lis, Iza Kret, Ola Kot</li>" in report
    assert "podobn" not in ranking + pages["Ala Lis"]
    assert "Skala ocen" in pages["Ala Lis"]


def test_a_second_run_replaces_its_own_files_and_no_others(tmp_path):
    write(tmp_path, {"download.zip": zipped({"ala.py": SHORT, "ola.py": SHORT + "#"})})
    write(
        tmp_path, {"list.csv": "Name,Feedback comments\nala,\nola,\n", "other/report.html": "mine"}
    )
    with pytest.raises(InputError, match="would be overwritten"):
        verify(tmp_path, out=tmp_path / "other")
    verify(tmp_path, roster=tmp_path / "list.csv")
    with pytest.raises(InputError, match="would go out of date"):
        verify(tmp_path)
    (tmp_path / "out/worksheet.csv").replace(tmp_path / "list.csv")
    verify(tmp_path, roster=tmp_path / "list.csv", grades={"F": 0}, lang="pl")
    assert (tmp_path / "out/worksheet.csv").read_text("utf-8-sig").splitlines()[1] == (
        'ala,"Wynik: 0,00 (0/100 pkt).",F'
    )


def test_a_class_whose_task_had_house_rules_is_not_graded_by_the_default_ones(tmp_path):
    for name in ("ala", "ola"):
        made = running.karty_here("exercise", "oczko", tmp_path / "class" / name, "--rule", "ace=1")
        assert made.returncode == 0
    with pytest.raises(karty.KartyError, match=r"holds a task's rules\.toml"):
        karty.verify("oczko", tmp_path / "class", out=tmp_path / "out")
