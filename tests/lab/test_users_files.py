"""Rules files and strategy files, as people save them."""

import codecs

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from karty import KartyError
from karty.bots.specs import read_player, read_players
from karty.catalogue import game_named
from karty.core.options import value_text
from karty.lab.rules_files import read_rules
from karty.makao import Rules
from tests.makao.tables import random_table

MAKAO = game_named("makao")
RULES = '# Zażółć gęślą jaźń\n\nqueen = "plain"\nhand_size = 7\nplay_on = true\n'
STRATEGY = """from karty.makao import Strategy

class Żółw(Strategy):
    word = "gęślą"
"""
SAVINGS = {
    "plain": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "utf-16 unmarked": lambda text: text.encode("utf-16-le"),
    "windows-1250": lambda text: text.encode("cp1250"),
}
each_saving = pytest.mark.parametrize("save", SAVINGS.values(), ids=SAVINGS)


def rules_in(folder, data, flags=()):
    file = folder / "zasady domowe ż.toml"
    file.write_bytes(data if isinstance(data, bytes) else data.encode())
    return read_rules(MAKAO, file, flags)


def strategy_in(folder, data, suffix=""):
    file = folder / "mój bot.py"
    file.write_bytes(data if isinstance(data, bytes) else data.encode())
    return read_player(MAKAO, f"{file}{suffix}").make(MAKAO)


@each_saving
def test_a_rules_file_in_any_encoding(tmp_path, save):
    assert rules_in(tmp_path, save(RULES)) == Rules(queen="plain", hand_size=7, play_on=True)


@each_saving
def test_a_strategy_file_in_any_encoding(tmp_path, save):
    assert strategy_in(tmp_path, save(STRATEGY)).word == "gęślą"


@pytest.mark.parametrize(
    "text",
    [
        'Spade-King = "Back_Resume"\nSTAIRS = "TRUE"',
        "spade_king = back-resume  # bez cudzysłowu\nStairs = True",
        "spade_king = “back–resume”\nstairs\xa0= true",
        'format = 1\ngame = "Makao"\nspade_king = "back-resume"\nstairs = true',
    ],
)
def test_options_as_people_type_them(tmp_path, text):
    assert rules_in(tmp_path, text) == Rules(spade_king="back-resume", stairs=True)


@pytest.mark.parametrize(
    "text",
    [
        'functions = "7: skip; KS: draw 2, back"',
        "Functions = 7: Skip; K♠: draw 2, back;  # bez cudzysłowu",
        "functions = „siódemki: skip; król pik: draw 2, back”",
        'functions = """\r\n  7: skip\r\n  KS: draw 2, back\r\n"""',
        'functions = ["7: skip", "KS: draw 2, back"]',
        'functions = { 7 = "skip", KS = ["draw 2", "back"] }',
        "[functions]\n7 = skip\nKS = draw 2, back",
    ],
)
def test_functions_as_people_type_them(tmp_path, text):
    assert rules_in(tmp_path, text).functions == "7: skip; KS: draw 2, back"


def test_flags_win_over_the_file_before_the_rules_are_judged(tmp_path):
    rules = rules_in(tmp_path, 'stairs = true\nmultiple = "single"', ["Multiple = any"])
    assert rules == Rules(stairs=True)


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        ('quen = "plain"', "Did you mean 'queen'"),
        ('queen = "plain"\nQueen = "wild"', "given twice"),
        ('queen = "plain\njokers = 1', "line 1"),
        ("[rules]\njokers = 1", "not under a heading"),
        ("format = 2", "has format 2"),
        ('game = "oczko"', "not for makao"),
        ("jokers = " + "[" * 5000, "Options cannot be nested"),
        ("a." * 100_000 + "a = 1", "Options cannot be nested"),
        ("jokers = " + "9" * 5000, "zasady domowe"),
        ("#" * (2**20 + 1), "limit of 1 MB"),
        (b"PK\x03\x04word", "Word document"),
        (b"\x89PNG\r\n\x1a\n\0\0", "is not text"),
    ],
    ids=lambda value: repr(value[:24]),
)
def test_a_bad_rules_file_names_the_cause(tmp_path, data, reason):
    with pytest.raises(KartyError, match=reason):
        rules_in(tmp_path, data)


@pytest.mark.parametrize("seed", range(20))
def test_rules_round_trip_through_flags(seed):
    rules, _ = random_table(seed)
    flags = [f"{name}={value_text(value)}" for name, value in rules.as_dict().items()]
    assert read_rules(MAKAO, None, flags) == rules


PIECES = [
    "queen",
    "jokers",
    "decks",
    "format",
    " = ",
    '"plain"',
    "1",
    "1.0",
    "true",
    "[",
    "]",
    "\n",
]


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(st.binary() | st.lists(st.sampled_from(PIECES) | st.text(max_size=2)).map("".join))
def test_any_rules_file_is_read_or_refused(tmp_path_factory, data):
    try:
        rules = rules_in(tmp_path_factory.getbasetemp(), data)
    except KartyError:
        return
    assert MAKAO.rules.changed(rules.as_dict()) == rules


@pytest.mark.parametrize(
    ("source", "suffix", "reason"),
    [
        ("def f(:", "", r"SyntaxError.*\n.*mój bot.py, line 1"),
        ("\nraise SystemExit", "", r"SystemExit.*\n.*mój bot.py, line 2"),
        ("import nothing_like_it", "", "No module named"),
        ("x = 1", "", "derived from karty.makao.Strategy"),
        (STRATEGY + "class Kot(Strategy): pass", "", "several strategies: Żółw, Kot"),
        (STRATEGY, ":Żółww", "Did you mean 'Żółw'"),
        (STRATEGY + "    def __init__(self, size): pass", "", "with no arguments"),
    ],
)
def test_a_bad_strategy_file_names_the_cause(tmp_path, source, suffix, reason):
    with pytest.raises(KartyError, match=reason):
        strategy_in(tmp_path, source, suffix)


def test_a_base_class_and_an_imported_one_are_not_candidates(tmp_path):
    source = f"from karty.makao import RandomStrategy\n{STRATEGY}class Kot(Żółw): pass"
    assert type(strategy_in(tmp_path, source)).__name__ == "Kot"


def test_each_file_gets_the_modules_that_lie_beside_it(tmp_path):
    source = (
        f"{STRATEGY}    def own(self):\n        from pomocnik import WORD\n        return WORD\n"
    )
    strategies = []
    for word in ("żaba", "łoś"):
        (folder := tmp_path / word).mkdir()
        (folder / "pomocnik.py").write_text(f"WORD = '{word}'", encoding="cp1250")
        strategies.append(strategy_in(folder, source))
    assert [strategy.own() for strategy in strategies] == ["żaba", "łoś"]


def test_repeated_players_get_distinct_names():
    given = ["random", "RANDOM", "karty.makao:RandomStrategy", "expert:007", "random"]
    names = [player.name for player in read_players(MAKAO, given)]
    assert names == ["random", "random#2", "RandomStrategy", "expert:7", "random#3"]
