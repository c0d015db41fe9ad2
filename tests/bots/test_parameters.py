"""A PLAYER may carry parameters, or be a policy."""

import pickle
import sys

import pytest

import karty
from karty.bots.imports import withdraw_proxies
from karty.bots.specs import expand_range, read_player
from karty.catalogue import game_named
from karty.core.errors import InputError
from karty.makao import Strategy
from tests.classroom.submissions import contest, hold, write

MAKAO = game_named("makao")
BOT = """\
from karty.makao import RandomStrategy

class Bot(RandomStrategy):
    PASSES = False
    rank = "5"
    fixed = 1

    def __init__(self, attack=2, *, keep=1.0):
        self.seen = attack, keep, Bot.PASSES, self.rank
        self.fixed = 1

    def best_move(self, cards, effect, top):
        return [] if self.PASSES else super().best_move(cards, effect, top)

    def play_drawn(self, card, effect, top):
        return not self.PASSES
"""
POLICY = """\
from karty.env import as_player
from karty.makao import HeuristicStrategy

helper = HeuristicStrategy()
player = as_player("makao", lambda observation: observation["action_mask"].argmax())
"""


@pytest.fixture(autouse=True)
def _in_a_students_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"bot.py": BOT, "tuned.py": BOT, "policy.py": POLICY}))
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield
    withdraw_proxies()
    for name in ("tuned", "policy"):
        sys.modules.pop(name, None)


@pytest.mark.parametrize(
    ("text", "name", "seen"),
    [
        ("bot.py:attack=3,keep=1.5", "bot:attack=3,keep=1.5", (3, 1.5, False, "5")),
        ("bot.py:Bot: attack = -03", "bot:Bot:attack=-3", (-3, 1.0, False, "5")),
        ("bot.py:PASSES=true,rank=7", "bot:PASSES=True,rank=7", (2, 1.0, True, "7")),
        ("tuned:Bot:keep=1e-2,rank=Q", "Bot:keep=0.01,rank=Q", (2, 0.01, False, "Q")),
    ],
)
def test_parameters_are_arguments_or_class_attributes(text, name, seen):
    spec = pickle.loads(pickle.dumps(read_player(MAKAO, text)))
    assert (spec.name, spec.make(MAKAO).seen) == (name, seen)
    assert read_player(MAKAO, spec.text) == spec


def test_a_shared_class_stays_as_it_was():
    changed, plain = (
        read_player(MAKAO, text).make(MAKAO) for text in ("tuned:Bot:rank=K", "tuned:Bot")
    )
    assert (changed.rank, plain.rank) == ("K", "5")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("bot.py:atack=3", "Did you mean 'attack'.*PASSES, rank, fixed, attack, keep"),
        ("bot.py:keep=1,5", "a point in a fraction"),
        ("bot.py:keep=", "written as in"),
        ("bot.py:keep=1,keep=2", "twice"),
        ("bot.py:keep=nan", "is a number"),
        ("bot.py:PASSES=2", "true or false"),
        ("bot.py:fixed=2", "sets fixed itself"),
        ("bot.py:keep=0.5..1.5", "a range of whole numbers"),
        ("bot.py:keep=1..2,attack=1..2", "a range of whole numbers"),
        ("bot.py:keep=2..1", "must go upwards"),
        ("policy.py:attack=1", "made already"),
        ("karty.makao:HeuristicStrategy:x=1", "It has none"),
    ],
)
def test_a_parameter_that_cannot_be_used_is_refused(text, reason):
    with pytest.raises(karty.KartyError, match=reason):
        karty.simulate("makao", [text, "random"], 1)


def test_one_parameter_may_be_a_range():
    place, tables = expand_range(["random", r"C:\a=1\bot.py:attack=-1..1,keep=2"])
    assert [table[place] for table in tables] == [
        rf"C:\a=1\bot.py:attack={value},keep=2" for value in (-1, 0, 1)
    ]


def test_parameters_reach_a_tournaments_own_processes(tmp_path):
    entrants = ["bot.py:PASSES=0..1", "tuned:Bot:PASSES=true"]
    standings = hold(contest(games=4, rules={"max_turns": 60}), entrants, tmp_path / "out")
    first = standings.rows()[0]
    assert (first["name"], first["rate"]) == ("bot:PASSES=0", 1)


@pytest.mark.parametrize("text", ["policy.py", "policy.py:player", "policy:player"])
def test_a_policy_is_a_player(text):
    assert type(read_player(MAKAO, text).make(MAKAO)).__name__ == "Policy"
    assert karty.simulate("makao", [text, text], 2).games == 2


def test_a_helper_object_is_not_taken_for_the_strategy(tmp_path):
    write(tmp_path, {"bot.py": POLICY.rpartition("player =")[0]})
    with pytest.raises(karty.KartyError, match="holds no strategy"):
        read_player(MAKAO, "bot.py").make(MAKAO)


@pytest.mark.parametrize("line", ["from karty import Karta", "import karty; karty.Karta"])
def test_a_students_own_karty_py_is_named(tmp_path, line):
    write(tmp_path, {"bot.py": f"{line}\n{BOT}"})
    with pytest.raises(karty.KartyError) as without:
        read_player(MAKAO, "bot.py").make(MAKAO)
    assert "Your own" not in str(without.value)
    write(tmp_path, {"karty.py": "class Karta: pass"})
    with pytest.raises(karty.KartyError, match=r"Your own karty\.py has the name of this library"):
        read_player(MAKAO, "bot.py").make(MAKAO)


def test_a_parameter_that_could_have_no_effect_is_refused():
    class Bot(Strategy):
        attack = 1

        def best_move(self, cards, effect, top):
            return [card for card in cards if Bot.attack > 9]

    with pytest.raises(InputError, match=r"as Bot\.attack\. Read it as self\.attack"):
        read_player(MAKAO, Bot).with_parameters({"attack": 3}).make(MAKAO)
