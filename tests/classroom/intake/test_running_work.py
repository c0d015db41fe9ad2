"""Work runs in a tournament as it ran for its student."""

import pytest

from tests.classroom.submissions import (
    FIRST_FIT,
    contest,
    notebook,
    player,
    results_of,
    strategy,
    write,
    zipped,
)

TERMS = contest(games=4, faults=1)


def played(folder, files, terms=TERMS, **options):
    """The standing of each student, by name."""
    work, out = write(folder / "class", files), folder / "out"
    results = results_of(terms, [work], out, jobs=2, against=["random"], **options)
    return {each.name: each for each in results.standings.players}


def faults_of(players):
    return {name: [fault.reason for _, fault in each.charges] for name, each in players.items()}


def needing(condition):
    return strategy(f"assert {condition}\n{FIRST_FIT}")


SET_UP = {
    "call": ["TABLE = {}\ndef fill():\n    TABLE['Q'] = 1", "fill()"],
    "global": ["def fill():\n    global TABLE\n    TABLE = {'Q': 1}\nfill()"],
    "setdefault": ["TABLE = {}", "TABLE.setdefault('Q', 1)"],
    "guard": ["TABLE = {}", "if __name__ == '__main__':\n    TABLE['Q'] = 1"],
    "help": ["TABLE = {'Q': 1}\nlen?", "ls", "display(TABLE)"],
    "pip": ["pip install karty\nTABLE = {'Q': 1}", "%%bash\nexit 1", "if TABLE:\n    !false"],
    "env": ["%env RANK=Q", "import os\nTABLE = {os.environ['RANK']: 1}"],
    "timed": ["%%time\nTABLE = {}", "%time TABLE['Q'] = 1", "%timeit TABLE.clear()"],
    "writefile": [
        "%%writefile helper.py\nTABLE = {}",
        "%%writefile -a helper.py\nTABLE['Q'] = 1",
        "from helper import TABLE",
    ],
    "rewritten": [
        "%%writefile draft.py\nTABLE = {}",
        "%run draft.py",
        "%%writefile draft.py\nTABLE = {'Q': 1}",
        "%run draft.py",
    ],
}
EXPERIMENTS = {
    "direct": ["import karty", "result = karty.tune('makao', Bot, {})\nprint(result.best)"],
    "renamed": ["from karty import simulate as run", "rate = float(run().rate)", "int(rate)"],
    "in_a_loop": [
        "import karty\nrates, TABLE = [], {}",
        "for n in (0, 1):\n    TABLE['Q'] = n\n    rates.append(karty.simulate().rate)",
        "print(max(rates), sum(rates) / len(rates))",
    ],
    "in_a_function": [
        "import karty, json\ndef best():\n    return dict(karty.compare().best)",
        "found = best()",
        "with open('kept.json', 'w') as file:\n    json.dump(found, file)",
        "assert json.load(open('kept.json')) == 1",
    ],
    "with_a_file": ["import karty\nkarty.simulate(rows='rows.csv')", "open('rows.csv').read()[9]"],
}


def test_a_notebook_runs_all_but_its_magics_and_experiments(tmp_path):
    bot = needing("TABLE == {'Q': 1}")
    notebooks = {name: [*cells, bot] for name, cells in SET_UP.items()}
    notebooks |= {name: ["TABLE = {'Q': 1}", bot, *cells] for name, cells in EXPERIMENTS.items()}
    notebooks["written"] = [
        "%%writefile bot.py\n" + needing("open('n.txt').read() == '1'"),
        "print(1, end='', file=open('n.txt', 'w'))\n!karty check makao bot.py",
    ]
    files = {f"{name}.ipynb": notebook(*cells) for name, cells in notebooks.items()}
    players = played(tmp_path, files | {"file.py": strategy(), "kept.json": "1"})
    assert faults_of(players) == {name: [] for name in [*notebooks, "file"]}
    assert len({(each.games, each.wins) for each in players.values()}) == 1


def test_a_notebook_that_cannot_finish_names_its_cell(tmp_path):
    slips = {"raises": "1 / 0", "prose": "this is no Python", "asks": "input()", "exits": "exit()"}
    files = {f"{name}.ipynb": notebook(strategy(), "", cell) for name, cell in slips.items()}
    tuned = ["N = 1", needing("N > 0"), "import karty\nN = karty.tune().best['n']"]
    faults = faults_of(played(tmp_path, files | {"tuned.ipynb": notebook(*tuned)}))
    assert [faults[name][0][:10] for name in slips] == ["In cell 3:"] * len(slips)
    assert "needs the result of an experiment" in faults["tuned"][0]


KEPT = "class Kept:\n    n = 1\n    @classmethod\n    def keep(cls, best):\n        "
TUNED = {
    "setattr": ("Bot.n", "for name, value in found.best.items():\n    setattr(Bot, name, value)"),
    "globals": ("N", "globals().update(found.best)"),
    "function": ("N", "def keep(best):\n    global N\n    N = best['n']\nkeep(found.best)"),
    "method": ("Kept.n", f"{KEPT}cls.n = best['n']\nKept.keep(found.best)"),
    "method_by_name": ("Kept.n", f"{KEPT}setattr(cls, *best.popitem())\nKept.keep(found.best)"),
    "file": (
        "(json.load(open('n.json')) if os.path.exists('n.json') else 1)",
        "json.dump(found.best['n'], open('n.json', 'w'))",
    ),
}


def test_a_tuned_value_is_never_replaced_by_its_default(tmp_path):
    before, tuning = "import json, os, karty\nN = 1", "Bot.n = 1\nfound = karty.tune()"
    files = {
        f"{name}.ipynb": notebook(before, needing(f"{value} > 0"), tuning, keeping)
        for name, (value, keeping) in TUNED.items()
    }
    faults = faults_of(played(tmp_path, files))
    assert [name for name in TUNED if "needs the result" in "".join(faults[name])] == list(TUNED)


def test_a_zip_of_data_that_the_code_opens_stays_a_zip(tmp_path):
    bot = needing("__import__('zipfile').ZipFile('w.zip').read('w.txt') == b'1'")
    work = {"bot.py": bot, "w.zip": zipped({"w.txt": "1"})}
    assert faults_of(played(tmp_path / "one", work)) == {"bot": []}
    in_a_class = {f"ala/{name}": content for name, content in work.items()} | {"ola.py": strategy()}
    assert faults_of(played(tmp_path / "two", in_a_class)) == {"ala": [], "ola": []}


def test_a_relative_path_works_from_every_folder_of_the_work(tmp_path):
    def reading(*paths):
        return needing(f"[open(path).read() for path in {paths}] == ['7'] * {len(paths)}")

    files = {
        "flat/bot.py": reading("n.txt"),
        "flat/n.txt": "7",
        "wrapped/makao/bot.py": reading("n.txt", "makao/n.txt"),
        "wrapped/makao/n.txt": "7",
        "src/src/bot.py": reading(
            "n.txt", "../n.txt", "data/a.txt", "data/b.txt", "src/data/a.txt"
        ),
        **dict.fromkeys(("src/n.txt", "src/src/data/a.txt", "src/data/b.txt"), "7"),
        "windows/bot.py": reading("N.TXT", "data\\a.txt", "./Data/a.txt", ".\\DATA\\a.txt"),
        **dict.fromkeys(("windows/n.txt", "windows/data/a.txt"), "7"),
        "zip/all.zip": zipped({"makao/src/bot.py": reading("n.txt"), "makao/n.txt": "7"}),
    }
    names = ["flat", "wrapped", "src", "windows", "zip"]
    assert faults_of(played(tmp_path, files)) == {name: [] for name in names}


def test_two_files_that_one_path_could_mean_leave_the_grade_to_the_teacher(tmp_path):
    files = {"ala/src/bot.py": needing("open('n.txt')"), "ala/src/n.txt": "1", "ala/n.txt": "2"}
    assert "could be src/n.txt or n.txt" in played(tmp_path, files)["ala"].entrant.doubt


@pytest.mark.parametrize("name", ["log_odds.txt", "run.log", "notes.ipynb"])
def test_any_file_that_differs_makes_the_work_new(tmp_path, name):
    body = f"return legal_cards(cards, effect, top)[: len(open({name!r}).read()) % 2]"
    terms, text = contest(games=10), notebook().ljust(1000)
    before = played(tmp_path / "1", {"ala/bot.py": strategy(body), f"ala/{name}": text}, terms)
    files = {"ala/bot.py": strategy(body), f"ala/{name}": text + " "}
    after = played(tmp_path / "2", files, terms, previous=tmp_path / "1" / "out")
    assert after["ala"].has_changed
    assert after["ala"].wins > before["ala"].wins == 0


STEPWISE = """from karty.makao import *
class Bot(StepwiseStrategy):
    def choose(self, view):
        return {}
"""


def test_the_share_of_moves_that_built_ins_chose_is_measured(tmp_path):
    elsewhere = "HeuristicStrategy().best_move([], effect, Card('7', 'H') if top.rank != '7' else"
    files = {
        "direct.py": strategy("return RandomStrategy()"),
        "dotted.py": strategy("return makao.HeuristicStrategy()", "from karty import makao"),
        "helper.py": strategy("return self.helper") + "    helper = HeuristicStrategy()\n",
        "asks.py": strategy("return list(HeuristicStrategy().best_move(cards, effect, top=top))"),
        "heir.py": "from karty.makao import *\nclass Bot(HeuristicStrategy): pass",
        "at_times.py": strategy(f"if len(cards) % 2: return RandomStrategy()\n{FIRST_FIT}"),
        "steps.py": STEPWISE.format("LearnedStrategy().choose(view)"),
        "search.py": STEPWISE.format(
            "max(view.legal_actions(), key=lambda a: play_out(view, a, 9))"
        ),
        "own.py": strategy(f"{elsewhere} Card('8', 'H'))\nreturn []"),
    }
    shares = {name: each.timing.borrowed for name, each in played(tmp_path, files).items()}
    assert 0.1 < shares.pop("at_times")["RandomStrategy"] < 0.9
    assert shares == {
        "direct": {"RandomStrategy": 1},
        **{name: {"HeuristicStrategy": 1} for name in ("dotted", "helper", "asks", "heir")},
        "steps": {"LearnedStrategy": 1},
        "search": {},
        "own": {},
    }
    assert {name: each.timing.borrowed for name, each in played(tmp_path, {}).items()}["heir"]


def test_advice_that_is_not_followed_is_not_borrowed(tmp_path):
    ask = "from karty.twentyone import Croupier; return {} Croupier().wants_card(view)"
    files = {"follows.py": player(ask.format("")), "defies.py": player(ask.format("not"))}
    players = played(tmp_path, files, contest("oczko", games=4))
    assert [players[name].timing.borrowed for name in ("follows", "defies")] == [
        {"Croupier": 1},
        {},
    ]
