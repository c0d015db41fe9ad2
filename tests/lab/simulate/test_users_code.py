"""Users' code in a simulation: its chance, its faults and its endless loops, on either engine."""

import random
import time

import pytest

import karty
from karty.lab.workers import watchdog
from karty.makao import RandomStrategy
from tests.classroom.submissions import FIRST_FIT, strategy, write

DICE = strategy(
    "fitting = legal_cards(cards, effect, top)\n"
    "return [random.choice(fitting)] if fitting and random.random() > SHY else []",
    "import random\nSHY = random.random() / 4",
)
NESTED = """\
def inner(depth):
    return inner(depth - 1) if depth else {}['x' * 100_000]
"""
FAULTS = {
    "raises": strategy(f"assert len(cards) < 12\n{FIRST_FIT}"),
    "illegal": strategy("return cards[:1]"),
    "no answer": strategy("return 7"),
    "exits": strategy("sys.exit()"),
    "at the start": f"{strategy()}    def start_game(self): 1 / 0\n",
}


def bot_in(folder, source, **others):
    return write(folder, {"bot.py": source, **others}) / "bot.py"


def fault_of(bot, **options):
    with pytest.raises(karty.StrategyError) as raised:
        karty.simulate("makao", ["random", bot], 200, 1, jobs=1, **options)
    return str(raised.value)


@pytest.mark.parametrize(("engine", "jobs"), [("python", 2), ("compiled", 1), ("compiled", 2)])
def test_the_random_module_gives_the_same_games_and_is_left_as_it_was(tmp_path, engine, jobs):
    table = ("makao", [bot_in(tmp_path, DICE), "random"], 40, 3)
    expected = karty.simulate(*table, engine="python", jobs=1)
    random.seed(jobs)
    before = random.getstate()
    result = karty.simulate(*table, engine=engine, jobs=jobs)
    assert (result.engine, result.tally, random.getstate()) == (engine, expected.tally, before)


def test_a_game_that_uses_random_can_be_played_alone(tmp_path):
    table = ("makao", [bot_in(tmp_path, DICE), "random"], 3, 3)
    alone = [karty.simulate(*table, only=number).tally for number in range(3)]
    assert alone[0] + alone[1] + alone[2] == karty.simulate(*table).tally


@pytest.mark.parametrize("source", FAULTS.values(), ids=FAULTS)
def test_both_engines_tell_and_record_a_fault_alike(tmp_path, source):
    bot, engines = bot_in(tmp_path, source), ("python", "compiled")
    told = {fault_of(bot, engine=engine, record=tmp_path / engine) for engine in engines}
    assert told == {fault_of(bot, engine="compiled")}
    assert (tmp_path / "python").read_text() == (tmp_path / "compiled").read_text()


def test_a_fault_shows_all_of_the_users_lines_and_a_short_message(tmp_path):
    bot = bot_in(tmp_path, strategy("tools.inner(50)", "import tools"), **{"tools.py": NESTED})
    told = fault_of(bot)
    assert f"At: {tmp_path / 'tools.py'}, line 2: return inner" in told
    assert f"(51 times)\n  Called from: {bot}, line 6: tools.inner(50)" in told
    assert len(told) < 3000


def test_a_worker_loads_a_strategy_once(tmp_path):
    bot = bot_in(tmp_path, strategy(top="with open(__file__ + '.log', 'a') as f: f.write('x')"))
    karty.simulate("makao", [bot, "random"], 200, jobs=2, engine="python")
    assert len((tmp_path / "bot.py.log").read_text()) <= 3


@pytest.mark.parametrize(("module", "is_told"), [("mine", True), ("bdb", False)])
def test_a_long_call_is_told_unless_a_debugger_holds_it(monkeypatch, capsys, module, is_told):
    monkeypatch.setattr(watchdog, "_SECONDS_TO_WARN", 0)
    monkeypatch.setattr(watchdog, "_POLL_SECONDS", 0.01)
    pause = eval("lambda: time.sleep(0.5)", {"__name__": module, "time": time})

    class Slow(RandomStrategy):
        def start_game(self):
            pause()

    karty.simulate("makao", [Slow, "random"], 1)
    assert (": pause()" in capsys.readouterr().err) == is_told
