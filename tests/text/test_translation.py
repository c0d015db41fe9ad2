"""These tests check text that is worded in English first, and translated later."""

import json
import pickle
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from karty.cli.app import app
from karty.core.translatable import joined, rewritten
from karty.text.notices import notice, notices_in
from karty.text.numbers import duration, number
from karty.text.translation import as_data, from_data, translatable, translated
from karty.text.words import Words

POLISH = Words("pl")
SLOW = translatable("fault.timeout.move", seconds=0.5)
NESTED = joined(translatable("fault.in_cell", cell="/home/x/3", reason=SLOW), "!")


@pytest.mark.parametrize(
    "carry",
    [
        lambda text: pickle.loads(pickle.dumps(text)),
        lambda text: from_data(json.loads(json.dumps(as_data(text)))),
    ],
    ids=["pickle", "json"],
)
def test_a_text_survives_the_way_to_another_process(carry):
    text = carry(rewritten(NESTED, lambda each: each.replace("/home/x/", "")))
    assert text == "In cell 3: took more than 0.5 s over a move!"
    assert translated(text, POLISH) == "W komórce 3: myślała nad ruchem dłużej niż 0,5 s!"


@pytest.mark.parametrize(
    ("code", "params"),
    [
        ("fault.unheard_of", {}),
        ("no_such_area.x", {}),
        ("fault.timeout.move", {}),
        ("common.cards", {"count": "many"}),
        ("common.cards", {"count": float("inf")}),
        ("scene.top", {"card": "??"}),
    ],
)
def test_a_message_that_cannot_be_translated_stays_in_english(code, params):
    assert translated(from_data(["as stored", code, params]), POLISH) == "as stored"


@pytest.mark.parametrize("data", [7, ["a", "/etc/x.y", {}], ["a", "fault.input", {"x": None}]])
def test_data_of_another_form_is_refused(data):
    with pytest.raises(ValueError, match="a text is"):
        from_data(data)


def test_polish_numbers():
    assert [number(each, POLISH) for each in (2400, 12000)] == ["2400", "12\xa0000"]
    assert [duration(each, POLISH) for each in (0.0025, 1.5)] == ["2,5 ms", "1,5 s"]


def test_a_worker_process_gives_the_notice_of_compiling_in_the_commands_language():
    program = (
        "import numba, karty.compiled.jit\n"
        "def kernel(): return 1\n"
        "kernel.__module__ = 'karty.example'\n"
        "numba.njit(kernel)()"
    )
    with notices_in("pl"):
        done = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    assert done.stderr.startswith(b"Trwa kompilacja")
    assert notice("compiling").startswith("Compiling")


def test_the_flag_sets_the_language_of_notices_for_one_command(monkeypatch):
    heard = []
    monkeypatch.setattr(
        "karty.cli.commands.replay._read_games",
        lambda *_: iter(heard.append(notice("compiling")) or ()),
    )
    CliRunner().invoke(app, ["replay", "games", "--lang", "pl"])
    assert [each[:4] for each in (*heard, notice("compiling"))] == ["Trwa", "Comp"]
