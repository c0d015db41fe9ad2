"""Each seat loaded from a file has the user's modules to itself, and they work as any others."""

import gc
import importlib
import pickle
import shutil
import sys

import pytest

import karty
from karty.bots.imports import withdraw_proxies
from karty.bots.specs import read_player
from karty.catalogue import game_named
from tests.classroom.submissions import contest, hold, write

MAKAO = game_named("makao")
BOT = """\
from karty.makao import RandomStrategy
{top}

class Bot(RandomStrategy):
    def word(self):
        {body}
"""
MODEL = """\
from __future__ import annotations
from dataclasses import dataclass
from .pick import WORD

@dataclass
class Model:
    word: str = WORD
"""
ADD_LIB = "import os, sys\nLIB = os.path.join(os.path.dirname(__file__), 'lib')\n"
IN_THE_CODE = {
    "package": ("from logic.pick import WORD", "return WORD"),
    "dotted": ("import logic.pick", "return logic.pick.WORD"),
    "submodule": ("from logic import pick as p", "return p.WORD"),
    "star": ("from logic import *", "return pick.WORD"),
    "in a function": ("", "from logic.deep.far import WORD; return WORD"),
    "no __init__": ("", "import loose.part; return loose.part.WORD"),
    "plain module": ("from .helper import WORD", "return WORD"),
    "back to the file": ("import echo\nWORD = echo.helper.WORD", "return echo.bot.WORD"),
    "circle": ("from logic import ping", "return ping.pong.ping.WORD"),
    "pickle": (
        "import pickle\nfrom logic.model import Model",
        "return pickle.loads(pickle.dumps((Model(), self)))[0].word",
    ),
    "by its own name": ("import helper, sys", "return sys.modules[helper.__name__].WORD"),
    "path": (f"{ADD_LIB}if LIB not in sys.path: sys.path.append(LIB)\nimport far", "return far.W"),
    "by name on loading": (
        "import importlib\nM = importlib.import_module('helper')",
        "return M.WORD",
    ),
}
ON_THE_DISK = {
    "by name": ("from importlib import import_module", "return import_module('logic.model').WORD"),
    "stored pickle": ("import pickle", "return pickle.loads(b'clogic.model\\nModel\\n)R.').word"),
    "library's pickle": (
        "import pickle",
        "return pickle._loads(b'clogic.model\\nModel\\n)R.').word",
    ),
    "data": (
        "import logic, pathlib",
        "return pathlib.Path(logic.__file__).with_name('word.txt').read_text()",
    ),
    "resource": (
        "import logic\nfrom importlib.resources import files",
        "return (files('logic') / 'word.txt').read_text()",
    ),
}
WAYS = IN_THE_CODE | ON_THE_DISK


@pytest.fixture(autouse=True)
def _ordinary_imports_afterwards(monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield
    withdraw_proxies()


def student(folder, word, top="", body="pass"):
    files = {
        "bot.py": BOT.format(top=top, body=body),
        "helper.py": f"WORD = {word!r}",
        "echo.py": "import bot, helper",
        "lib/far.py": f"W = {word!r}",
        "loose/part.py": f"WORD = {word!r}",
        "logic/__init__.py": "__all__ = ['pick']",
        "logic/pick.py": f"WORD = {word!r}",
        "logic/ping.py": "from . import pong\nfrom .pick import WORD",
        "logic/pong.py": "from . import ping",
        "logic/model.py": MODEL,
        "logic/deep/__init__.py": "",
        "logic/deep/far.py": "from ..pick import WORD",
        "logic/word.txt": word,
    }
    return read_player(MAKAO, write(folder / word, files) / "bot.py")


@pytest.mark.parametrize("way", WAYS)
def test_each_seat_gets_its_own_modules(tmp_path, way):
    seats = [student(tmp_path, word, *WAYS[way]).make(MAKAO) for word in ("ala", "ola")]
    assert [seat.word() for seat in seats * 2] == ["ala", "ola"] * 2


@pytest.mark.parametrize("way", IN_THE_CODE)
def test_a_player_carries_its_modules_to_another_machine(tmp_path, way):
    player = student(tmp_path, "ala", *WAYS[way])
    player.make(MAKAO)
    sent = pickle.dumps(player)
    shutil.rmtree(tmp_path / "ala")
    assert pickle.loads(sent).make(MAKAO).word() == "ala"


def test_a_file_seated_twice_shares_nothing_with_itself(tmp_path):
    player = student(tmp_path, "ala", "import logic.pick", "return logic.pick")
    first, second = player.make(MAKAO), player.make(MAKAO)
    assert type(first) is not type(second)
    assert first.word() is not second.word()


def test_a_missing_module_is_not_borrowed_from_a_rival(tmp_path):
    rival = student(tmp_path, "ala", "import helper").make(MAKAO)
    for name in ("helper", "logic"):
        write(tmp_path / "ola", {"bot.py": BOT.format(top=f"import {name}", body="pass")})
        with pytest.raises(karty.KartyError, match=f"No module named '{name}'"):
            read_player(MAKAO, tmp_path / "ola" / "bot.py").make(MAKAO)
    assert rival.word() is None


def test_the_callers_module_of_the_same_name_is_neither_used_nor_lost(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(write(tmp_path, {"helper.py": "WORD = 'mine'"}))
    mine = importlib.import_module("helper")
    try:
        player = student(tmp_path, "ala", "import helper\nassert helper.WORD == 'ala'")
        karty.simulate("makao", [player.path, "random"], 1)
        assert sys.modules["helper"] is mine
    finally:
        del sys.modules["helper"]


def test_a_file_named_like_a_library_does_not_hide_it(tmp_path):
    write(tmp_path / "ala", {"psutil.py": "1 / 0", "json.py": "1 / 0"})
    player = student(tmp_path, "ala", "import json, psutil", "return psutil")
    assert player.make(MAKAO).word() is importlib.import_module("psutil")


def test_a_file_is_forgotten_with_its_strategy(tmp_path):
    name = type(student(tmp_path, "ala").make(MAKAO)).__module__
    gc.collect()
    assert name not in sys.modules


def test_a_tournament_loads_in_the_same_way(tmp_path):
    top = "import importlib, helper\nimportlib.reload(helper)\nfrom logic.model import Model"
    standings = hold(
        contest(games=2), [student(tmp_path, "ala", top).path, "random"], tmp_path / "o"
    )
    assert [row["faults"] for row in standings.rows()] == [0, 0]


@pytest.mark.parametrize(
    ("top", "may_use"),
    [
        ("from collections import Counter\nimport logic.pick as p", False),
        ("from random import choice", True),
        ("import networkx", True),
    ],
)
def test_only_code_that_cannot_reach_random_goes_unseeded(tmp_path, top, may_use):
    assert student(tmp_path, "ala", top).may_use_random == may_use
