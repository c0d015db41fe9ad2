"""Each grade reaches its own student, in the form that the platform takes back."""

import csv
import io
import os
import random
import re
import tempfile
import zipfile
from pathlib import Path
from typing import NamedTuple

import openpyxl
import pytest

from karty import tournament
from karty.catalogue import game_named
from karty.classroom.grading.matching import Matching
from karty.classroom.grading.roster import Roster
from karty.classroom.grading.worksheet import Mark, check_scale, filled_worksheet
from karty.classroom.intake.entrant import Account, Entrant, IntakeOptions, LeftOut, Platform
from karty.classroom.intake.reading import Intake
from karty.classroom.scale import Scale
from karty.core.errors import InputError
from karty.core.notation import without_accents
from tests.classroom.submissions import in_threads, player, write, zipped

GOOD, POOR, BROKEN = player("return view.total < 17"), player("return True"), "class"
ENGLISH = (
    "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (grade),Feedback comments\n"
)


def roster_of(folder, saved, name="list.csv", **options):
    return Roster.read(write(folder, {name: saved}) / name, **options)


def moodle(name, id):
    return Entrant(name, "", account=Account(Platform.MOODLE, name.partition("#")[0], str(id)))


def owners(matching):
    return {student.name: work.name for student, work in matching.work_of.items()}


class Graded(NamedTuple):
    rows: list[list[str]]
    document: dict
    feedback: set[str]

    def column(self, place):
        return [row[place] for row in self.rows[1:]]

    @property
    def to_decide(self):
        return {each["name"]: each["reason"] for each in self.document["to_decide"]}


def graded(folder, download, roster):
    write(folder, {"all.zip": zipped(download), "list.csv": roster})
    options = {"against": "croupier", "grades": "2=0,4.5=0.2", "roster": folder / "list.csv"}
    with in_threads():
        result = tournament(
            "oczko", folder / "all.zip", folder / "out", 30, 1, sandbox="auto", **options
        )
    text = (folder / "out" / "worksheet.csv").read_text(encoding="utf-8-sig")
    with zipfile.ZipFile(folder / "out" / "feedback.zip") as archive:
        pages = {
            name.removesuffix("feedback.html") for name in archive.namelist() if "html" in name
        }
    return Graded(list(csv.reader(io.StringIO(text))), result.as_dict(), pages)


def from_moodle(works):
    return {f"{prefix}_assignsubmission_file/bot.py": code for prefix, code in works.items()}


def test_a_lists_own_numbers_are_nobodys_id(tmp_path):
    download = from_moodle({"Anna Nowak_2": GOOD, "Jan Kowalski_1": POOR, "Ewa Lis_3": BROKEN})
    found = graded(
        tmp_path, download, "ID,Name,Grade\n1,Anna Nowak,\n2,Jan Piotr Kowalski,\n3,Ewa Lis,5"
    )
    assert found.column(2) == ["4.5", "", "5"]
    assert list(found.to_decide) == ["Jan Piotr Kowalski", "Ewa Lis"]
    assert "The work of Jan Kowalski may be" in found.to_decide["Jan Piotr Kowalski"]
    assert re.search("did not load.*The old grade, 5, stays", found.to_decide["Ewa Lis"])
    assert "Handed in nothing" not in str(found.document)
    report = (tmp_path / "out" / "report.html").read_text(encoding="utf-8")
    assert report.index("<h2>For you to decide") < report.index("<h2>Ranking")


def test_each_member_gets_the_teams_grade_and_feedback(tmp_path):
    teams = {"Ada Lind": "Red", "Bo Falk": "Red", "Cy Moor": "Blue", "Di Stone": "Green"}
    sheet = ENGLISH.replace("Status", "Status,Group") + "".join(
        f"Participant {id},{name},-,{team},,5.00,-,\n"
        for id, (name, team) in enumerate(teams.items(), 42)
    )
    found = graded(tmp_path, from_moodle({"Red_41": GOOD, "Blue_42": POOR}), sheet)
    assert (found.column(4), found.to_decide) == (["4.5", "4.5", "2", ""], {})
    assert found.document["left_out"] == [{"name": "Di Stone", "reason": "Handed in nothing."}]
    members = ("Ada Lind_42", "Bo Falk_43", "Cy Moor_44")
    assert found.feedback == {f"{each}_assignsubmission_file_/" for each in members}


def test_moodles_worksheet_is_read_in_any_language_and_keeps_its_comments(tmp_path):
    sheet = (
        "ID,Vollständiger Name,Status,Bewertung,Bestwertung,Zuletzt geändert,Kommentar\n"
        'Teilnehmer/in601,Jörg Weiß,abgegeben,,"5,00",-,- Gut gemacht.\n'
        'Teilnehmer/in602,Eva Kühn,abgegeben,"5,00","5,00","Montag, 7. Dezember 2026, 09:15",'
        "Zu spät. A rate of 1.0% in 9 games (95% interval 0.0% to 3.0%).\n"
    )
    found = graded(tmp_path, from_moodle({"Jörg Weiß_601": GOOD, "Eva Kühn_602": POOR}), sheet)
    assert (found.column(3), found.to_decide) == (["4,5", "2"], {})
    assert [each.split(" Your strategy ")[:-1] for each in found.column(6)] == [
        ["- Gut gemacht."],
        ["Zu spät."],
    ]


def test_canvas_gets_its_gradebook_back(tmp_path):
    download = {"lindada_3101_91_a.py": GOOD, "falkbo_LATE_3102_92_a-1.py": POOR}
    gradebook = (
        "Student,ID,SIS Login ID,Section,Essay (76),Oczko (77),Current Score\n"
        ",,,,,Manual Posting,\n    Points Possible,,,,9.00,5.00,(read only)\n"
        '"Lind, Ada",3101,al,A,7,{},70\n"Falk, Bo",3102,bf,A,8,{},80\n'
        '"Moor, Cy",3103,cm,A,9,EX,90\n"Student, Test",3104,x,A,,,\n'
    )
    found = graded(tmp_path, download | {"moorcy_3103_93_a.py": GOOD}, gradebook.format("", ""))
    assert found.rows == list(csv.reader(io.StringIO(gradebook.format("4.5", "2"))))
    assert (list(found.to_decide), found.document["left_out"]) == (["Moor, Cy"], [])
    assert found.feedback == {"lindada_3101_91_", "falkbo_LATE_3102_92_", "moorcy_3103_93_"}
    with pytest.raises(InputError, match=r"columns for Essay, Oczko. Say which one"):
        roster_of(tmp_path, gradebook, game="Makao")
    assert roster_of(tmp_path, gradebook, assignment="essay").columns["grade"] == [4]


def test_ids_saved_with_a_decimal_point_and_rows_without_words(tmp_path):
    saved = "```\nStudent,ID,SIS Login ID,Oczko (77)\nAda Lind,3101.0,al,\n```\n"
    roster = roster_of(tmp_path, saved, game="Oczko")
    assert [(each.name, each.own_id) for each in roster.students] == [("Ada Lind", "3101")]
    assert "Ada Lind,3101,al,5\n" in filled_worksheet(roster, {roster.students[0]: Mark("5", "")})


def test_vpls_latest_version_goes_into_moodles_gradebook(tmp_path):
    download = {
        "Lind Ada 31 alind/2026-12-07-09-15-00/bot.py": POOR,
        "Lind Ada 31 alind/2026-12-07-09-15-00.ceg/execution.txt": "",
        "Falk Bo 32/2026-12-06-10-00-00/bot.py": POOR,
        "Falk Bo 32/2026-12-07-11-30-00/bot.py": GOOD,
    }
    gradebook = "First name,Last name,Virtual programming lab: Lab 3 (Real),Course total (Real)\n"
    found = graded(tmp_path, download, f"{gradebook}Ada,Lind,-,7\nBo,Falk,-,8")
    assert (found.column(2), found.column(3), found.to_decide) == (["2", "4.5"], ["7", "8"], {})


def workbook(rows):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(content)
    return content.getvalue()


@pytest.mark.parametrize(
    "saved",
    [
        "Łucja Żak\nNowak, Jan\n\nEwa Lis\nTotal: 3\n".encode(),
        "Gr. 2;;\r\n\nLp;Nazwisko;Imię\n1;Żak;Łucja\n2;Nowak;Jan\n3;Lis;Ewa\n;Razem;\n".encode(
            "cp1250"
        ),
        "First name\tLast name\nLucja\tZak\nJAN\tNOWAK\nEwa\tLis".encode("utf-16"),
        'sep=,\nIdentifier,"Full name"\nParticipant 7,Łucja Maria Żak\n'
        "Participant 8,Jan Nowak\nParticipant 9,Ewa Lis".encode("utf-8-sig"),
        "ID,FullName (as enrolled)\n8,Łucja Żak\n9,Jan Nowak\n7,Ewa Lis".encode(),
        workbook(
            [[], ["ID", "Name"], [1.0, "Łucja Żak"], [2, "Jan Nowak"], [3, "Ewa Lis"], ["Total", 3]]
        ),
    ],
    ids=["bare", "Polish", "tabs", "Moodle", "numbered", "workbook"],
)
def test_a_roster_as_a_spreadsheet_saves_it(tmp_path, saved):
    roster = roster_of(tmp_path, saved, "list.xlsx" if saved[:2] == b"PK" else "list.csv")
    works = [moodle("Łucja Żak", 7), Entrant("jan_nowak", "")]
    matching = Matching(roster, works)
    assert list(matching.work_of.values()) == works
    assert (matching.without_work, matching.questions) == ([("Ewa Lis", "Handed in nothing.")], [])


@pytest.mark.parametrize(
    ("name", "saved", "said"),
    [
        ("a.csv", "1;Jan;Nowak", "has no column of names"),
        ("a.csv", "Name\nTotal", "lists nobody"),
        ("a.xlsx", "Name\nJan", "is damaged, or is not an .xlsx"),
        ("a.xlsx", zipped({"zeros": bytes(21 * 2**20)}), "larger than the limit"),
        ("a.ods", "", "Save it as .xlsx or as CSV"),
    ],
    ids=range(5),
)
def test_a_roster_that_cannot_be_read_is_refused(tmp_path, name, saved, said):
    with pytest.raises(InputError, match=said):
        roster_of(tmp_path, saved, name)


def test_repeated_words_match_and_other_cells_stay_as_they_were(tmp_path):
    saved = "First name,Last name,Phone\nAna,García García,+48 600 100\nWei,Wei,=1\nAnna,Nowak Lis,"
    names = ["Ana García García", "Wei Wei", "Anna Nowak-Lis"]
    matching = Matching(roster_of(tmp_path, saved), [Entrant(name, "") for name in names])
    assert list(owners(matching).values()) == names
    text = filled_worksheet(matching.roster, dict.fromkeys(matching.work_of, Mark("5", "Good.")))
    assert text.splitlines()[1:3] == [
        "Ana,García García,+48 600 100,5,Good.",
        "Wei,Wei,'=1,5,Good.",
    ]


@pytest.mark.parametrize(
    ("listed", "works", "said"),
    [
        ("Jan Nowak\nNowak Jan", ["Jan Nowak"], "several have this name"),
        ("Jan Nowak\nJan Piotr Nowak", ["Jan Nowak"], "could stand for Jan Nowak or Jan Piotr"),
        ("Jan Nowak", ["Jan Nowak", "jan_nowak_v2"], "Several works may be"),
        ("Jan Nowak", ["dragon99"], "it could be dragon99"),
        ("Jan Nowak", [], "it could be nowak.rar"),
    ],
)
def test_what_stays_doubtful_gets_no_grade_and_is_not_called_absent(tmp_path, listed, works, said):
    entrants, strays = [Entrant(name, "") for name in works], [LeftOut("nowak.rar", "")]
    matching = Matching(roster_of(tmp_path, listed), entrants, strays)
    assert (matching.work_of, matching.absent) == ({}, [])
    assert said in matching.questions[0].reason


def test_moodles_ids_part_namesakes_unless_the_worksheet_is_of_another_assignment(tmp_path):
    names = ["Jan Nowak", "Jan Nowak", "Ewa Lis"]
    sheet = ENGLISH + "".join(f"Participant {id},{n},-,,5,-,\n" for id, n in enumerate(names, 1))
    roster, namesakes = (
        roster_of(tmp_path, sheet),
        [moodle("Jan Nowak", 2), moodle("Jan Nowak#2", 1)],
    )
    assert list(Matching(roster, namesakes).work_of.values()) == namesakes[::-1]
    shifted = Matching(roster, [moodle("Ewa Lis", 1), moodle("Jan Nowak", 2)])
    assert (shifted.work_of, shifted.absent) == ({}, [])


def test_names_as_the_platforms_shorten_them_and_a_numbered_list(tmp_path):
    works = [moodle("Sean OBrien", 1), moodle("Ann D_Arcy", 2)]
    roster = roster_of(tmp_path, "1. Sean O'Brien\n2. Ann D’Arcy\n")
    assert list(Matching(roster, works).work_of.values()) == works
    download = {"_3101_91_a.py": GOOD, "falkbo_3102_92_a.py": POOR, "mine.py": GOOD}
    gradebook = 'Student,ID,SIS Login ID,Oczko (77)\n"王, 伟",3101,w,\n"Falk, Bo",3102,bf,\n'
    found = graded(tmp_path, download, gradebook)
    assert ([row[3] for row in found.rows[1:]], list(found.to_decide)) == (["4.5", "2"], ["mine"])


def test_under_blind_marking_the_id_is_enough(tmp_path):
    sheet = "ID,Statut,Note,Note maximale,Modifié\n"
    sheet += "".join(f"Participant {id},Remis,,20,-\n" for id in (7, 8))
    matching = Matching(roster_of(tmp_path, sheet), [moodle("Participant", 8)])
    assert (owners(matching), matching.roster.columns["grade"]) == (
        {"Participant 8": "Participant"},
        [2],
    )


@pytest.mark.parametrize(
    ("limit", "taken", "skipped"),
    [
        ('"5,00"', "2=0,4.5=0.5,5=0.6", "6"),
        ("100", "0=0,100=1", "A"),
        ('"Poor\nGood"', "Good=0", "2"),
    ],
)
def test_a_grade_that_moodle_would_skip_is_refused_before_playing(tmp_path, limit, taken, skipped):
    check_scale(
        roster_of(tmp_path, f"{ENGLISH}Participant 1,Ewa,-,,{limit},-,"), Scale.parse(taken)
    )
    with pytest.raises(InputError, match=f"Moodle would skip the grade {skipped},"):
        tournament(
            "oczko",
            ["coin"] * 2,
            tmp_path / "out",
            grades=f"{skipped}=0.5",
            roster=tmp_path / "list.csv",
        )
    assert not (tmp_path / "out").exists()


FIRST_NAMES = ["Jan", "Jan Piotr", "Łucja", "Lucja", "Wei", "Ana"]
LAST_NAMES = ["Nowak", "Nowak-Lis", "Żak", "Wei", "García García", "García"]


class Person(NamedTuple):
    first: str
    last: str
    id: int
    team: int

    @property
    def name(self):
        return f"{self.first} {self.last}"

    @property
    def canvas_name(self):
        return re.sub(r"\W", "", without_accents(self.last + self.first).lower())


LAYOUTS = {
    "Moodle": "{p.name}_{p.id}_assignsubmission_file/bot.py",
    "Moodle teams": "Team {p.team}_{p.team}_assignsubmission_file/bot.py",
    "Canvas": "{p.canvas_name}_{p.id}_90{p.id}_bot.py",
    "VPL": "{p.last} {p.first} {p.id} u{p.id}/2026-12-07-09-15-00/bot.py",
    "Teams": "{p.name}{twin}/Oczko/Version 1/bot.py",
    "GitHub": "lab-submissions/lab-u{p.id}/bot.py",
}
WORKSHEET = "Nr,Nom,Statut,Groupe,Note,Max,Modifié", "Inscrit {p.id},{p.name},-,Team {p.team},,5,-"
OWN_LISTS = {
    "Moodle": (ENGLISH.strip(), "Participant {p.id},{p.name},-,,5.00,-,"),
    "Moodle teams": WORKSHEET,
    "Canvas": ("Student,ID,SIS Login ID,Oczko (7)", '"{p.last}, {p.first}",{p.id},u{p.id},'),
    "VPL": ("First name,Last name,Username", "{p.first},{p.last},u{p.id}"),
    "GitHub": ("name,github_username", "{p.name},u{p.id}"),
}
NUMBERED_LIST = "ID,Name", "{number},{p.name}"


@pytest.mark.parametrize("layout", LAYOUTS)
def test_nobody_ever_gets_anothers_grade(tmp_path, layout):
    """Each work holds its author's key, and the ids and the list's numbers overlap on purpose."""
    rng, matched = random.Random(layout), 0
    for _ in range(40):
        folder, size = Path(tempfile.mkdtemp(dir=tmp_path)), rng.randint(2, 9)
        people = [
            Person(rng.choice(FIRST_NAMES), rng.choice(LAST_NAMES), id, rng.randint(1, 4))
            for id in rng.sample(range(1, 12), size)
        ]
        key = (lambda p: p.team) if layout == "Moodle teams" else (lambda p: p.id)
        authors, files = [people[0], *(p for p in people[1:] if rng.random() < 0.7)], {}
        for place, p in enumerate(authors):
            twin = " (2)" * sum(other.name == p.name for other in authors[:place])
            files[LAYOUTS[layout].format(p=p, twin=twin)] = f"# {key(p)}"
        is_own = layout in OWN_LISTS and rng.random() < 0.5
        heading, line = OWN_LISTS[layout] if is_own else NUMBERED_LIST
        rng.shuffle(people)
        first = rng.randint(1, 2)
        lines = [line.format(p=p, number=number) for number, p in enumerate(people, first)]
        roster = roster_of(folder, "\n".join([heading, *lines]))
        intake = Intake(game_named("oczko"), IntakeOptions(), folder)
        matching = Matching(roster, intake.read([write(folder / "class", files)], print))
        handed_in = set(map(key, authors))
        for person, student in zip(people, roster.students, strict=True):
            work = matching.work_of.get(student)
            assert work is None or work.spec.source == f"# {key(person)}"
            assert not (student in matching.absent and key(person) in handed_in)
            assert work or student in matching.absent or student in matching.doubtful
            assert not is_own or bool(work) == (key(person) in handed_in)
        matched += len(matching.work_of)
    assert matched > 50


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1250", ["Łucja Żak", "Michał Wiśniewski", "Jan Kamiński"]),
        ("cp1250", ["Jiří Dvořák", "Lucie Šťastná"]),
        ("cp1252", ["José Muñoz", "Zoë Lefèvre", "Søren Ågård"]),
        ("cp1251", ["Иван Петров", "Ольга Смирнова"]),
    ],
)
def test_a_roster_in_a_windows_code_page_keeps_its_letters(tmp_path, encoding, names):
    roster = roster_of(tmp_path, "\r\n".join(["Name", *names]).encode(encoding))
    assert [student.name for student in roster.students] == names


@pytest.mark.parametrize(
    ("encoding", "name"), [("cp852", "Róża Żółć"), ("iso8859-2", "Jan Frącz"), ("gbk", "王伟")]
)
def test_a_roster_whose_encoding_cannot_be_told_is_refused_with_the_cure(tmp_path, encoding, name):
    with pytest.raises(InputError, match=r"encoding cannot be told.*CSV UTF-8"):
        roster_of(tmp_path, f"Name\n{name}\n".encode(encoding))


def test_a_worksheet_that_the_teacher_has_changed_survives_the_next_run(tmp_path):
    download, out = {"Jan Nowak/bot.py": GOOD, "Ewa Lis/bot.py": BROKEN}, tmp_path / "out"
    graded(tmp_path, download, "Name\nJan Nowak\n")
    graded(tmp_path, download, "Name\nJan Nowak\nEwa Lis\n")
    assert not list(out.glob("worksheet-*"))
    (out / "worksheet.csv").write_text("Ewa Lis,3.5")
    os.utime(out / "standings.json", (0, 0))
    graded(tmp_path, download, "Name\nJan Nowak\nEwa Lis\n")
    assert (out / "worksheet-edited-1.csv").read_text() == "Ewa Lis,3.5"


def test_a_grade_that_is_replaced_is_named(tmp_path, capsys):
    work = {"Jan Nowak/bot.py": GOOD, "Ewa Lis/bot.py": GOOD}
    graded(tmp_path, work, 'Name,Grade\nJan Nowak,3\nEwa Lis,"4,50"\n')
    assert "already had. Jan Nowak: 3 → 4.5.\n" in capsys.readouterr().err
