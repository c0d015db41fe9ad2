import pytest
from typer.testing import CliRunner

from karty.catalogue import GAMES
from karty.classroom.check.mistakes import find_mistakes
from karty.cli.app import app
from karty.makao import Strategy
from tests.classroom.submissions import FIRST_FIT, notebook, strategy, write

CHOICE = "fitting = legal_cards(cards, effect, top)\nreturn [{}] if fitting else []"


def check(folder, source, *flags, game="makao"):
    file = write(folder, {"bot.py": source}) / "bot.py"
    usual = ["-n", "18", "--seed", "1", "--move-time", "60"]  # A busy machine must not matter.
    result = CliRunner().invoke(app, ["check", game, str(file), *usual, *flags])
    return result.exit_code, result.stdout


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_the_starter_is_ready(tmp_path, game):
    status, said = check(tmp_path, game.starter, game=game.name)
    assert status == 0
    assert said.startswith(f"bot is ready to hand in: no fault in 18 {game.unit}s.")


def test_a_fault_is_told_once_with_its_position_and_line(tmp_path):
    source = strategy(f"assert len(self.view.hand_sizes) < 4\n{FIRST_FIT}")
    status, said = check(tmp_path, source, "-n", "6")
    assert status == 1
    assert said.count("Fault (crash): Your strategy raised AssertionError") == 1
    assert "Position: Seat 0 (you): " in said
    assert 'File "bot.py", line 6, in best_move' in said
    assert "bot is not ready: 2 faults in 6 games." in said
    assert check(tmp_path, source, "-n", "2", "--table-size", "2")[0] == 0


def test_a_file_that_does_not_parse(tmp_path):
    status, said = check(tmp_path, "x = 1\nclass Bot(\n")
    assert status == 1
    assert 'File "bot.py", line 2' in said
    assert "it would not play at all" in said


def test_the_random_module_repeats_and_the_clock_does_not(tmp_path):
    source = strategy(CHOICE.format("random.choice(fitting)"), "import random")
    assert check(tmp_path, source)[1].startswith("bot is ready to hand in")
    status, said = check(
        tmp_path, strategy(CHOICE.format("fitting[time.time_ns() // 999 % len(fitting)]"))
    )
    assert status == 0
    assert "Warning: the same game played twice went differently" in said


def test_memory_between_games_is_warned_of(tmp_path):
    body = CHOICE.format("fitting[next(moves) % len(fitting)]")
    status, said = check(tmp_path, strategy(body, "moves = iter(range(10**6))"))
    assert status == 0
    assert "Forget the last game in start_game()" in said


@pytest.mark.parametrize(
    ("body", "problem"),
    [
        ("top.rank == 7", 'top.rank is never 7. Write "7".'),
        ("'kier' != top.suit", """top.suit is never 'kier'. Write "H"."""),
        ("top.rank in ('2', 11, 'q')", """top.rank is never 11 or 'q'. Write "J", "Q"."""),
        ("top.rank in LOW", 'top.rank is never 2 or 3. Write "2", "3".'),
        ("top.rank in range(5, 7)", 'top.rank is never 5 or 6. Write "5", "6".'),
        ("{'pik': 1}.get(top.suit)", """top.suit is never 'pik'. Write "S"."""),
        ("r = top.rank; r == 'Ace'", """r is never 'Ace'. Write "A"."""),
        (
            "effect.suit == 'red'",
            """effect.suit is never 'red'. A suit is one of "H", "D", "C", "S".""",
        ),
        ("top.rank == '7' or top.suit in 'HD' or effect.rank == None or top.rank in RANKS", None),
        ("self.rank = 1; self.rank == 1", None),
    ],
)
def test_a_comparison_that_is_never_true_is_named(body, problem):
    found = find_mistakes({"bot.py": strategy(body, "LOW = [2, 3]")}, Strategy)
    assert list(map(str, found)) == ([f"bot.py, line 6: {problem}"] if problem else [])


@pytest.mark.parametrize(
    ("method", "hook"),
    [
        ("ask_color", "ask_suit"),
        ("askRank", "ask_rank"),
        ("play_draw", "play_drawn"),
        ("new_game", "start_game"),
        ("score", None),
        ("best_moves", None),
    ],
)
def test_a_hook_that_is_never_called_is_named(method, hook):
    found = find_mistakes({"bot.py": f"{strategy()}    def {method}(self): pass"}, Strategy)
    expected = [f"bot.py, line 7: {method} is never called. Rename it to {hook}."]
    assert list(map(str, found)) == (expected if hook else [])


def test_silent_mistakes_keep_a_strategy_from_being_ready(tmp_path):
    write(tmp_path, {"karty.py": ""})
    status, said = check(tmp_path, strategy("return [c for c in cards if c.rank == 7]"), "-n", "3")
    assert status == 1
    assert "Mistake: bot.py, line 6: c.rank is never 7" in said
    assert "Warning: it never played a card" in said
    assert "Warning: your own karty.py hides the library" in said
    assert "ready to hand in" not in said


def test_a_whole_class_is_checked_as_a_dry_run(tmp_path):
    files = {
        "ala/bot.py": strategy(),
        "ola/a.py": strategy(),
        "ola/b.py": strategy("1"),
        "cv.pdf": "",
    }
    command = ["check", "makao", str(write(tmp_path, files)), "-n", "2", "--sandbox", "auto"]
    result = CliRunner().invoke(app, command)
    assert result.exit_code == 1
    assert (
        "ala (bot.py:Bot): ready\nola: would not play\n    Fault (load): Several" in result.stdout
    )
    assert "cv.pdf: left out" in result.stdout
    assert "is taken for a class" in result.stderr
    assert "2 of 2 entrants ready" in CliRunner().invoke(app, [*command, "--file", "a.py"]).stdout


def test_a_notebook_is_checked_by_its_cells(tmp_path):
    cells = ["!pip install karty", strategy(f"top.rank == 7\nopen('n.txt')\n{FIRST_FIT}")]
    work = write(tmp_path, {"bot.ipynb": notebook(*cells), "n.txt": ""}) / "bot.ipynb"
    said = CliRunner().invoke(app, ["check", "makao", str(work), "-n", "2"]).stdout
    assert "Mistake: bot.ipynb, cell 2, line 6: top.rank is never 7" in said
    assert "Warning: it needs n.txt. Hand them in together." in said


@pytest.mark.parametrize(
    ("source", "polish"),
    [
        (
            strategy("top.rank == 7"),
            [
                "Twoja strategia nie dała poprawnej odpowiedzi: best_move musi zwrócić listę kart",
                "Sytuacja: Miejsce 0 (ty): ",
                'Pomyłka: bot.py, wiersz 6: top.rank nigdy nie równa się 7. Napisz "7".',
                "nie jest gotowa: 2 błędy w 2 grach.",
            ],
        ),
        (strategy("return top.kolor"), ["AttributeError: karta nie ma atrybutu 'kolor'"]),
        (strategy("return [top]"), ["wykonała niedozwolony ruch: Nie masz karty"]),
        ("x = 1", ["Błąd (wczytywanie): W bot.py nie ma strategii"]),
        (b"{\\rtf", ["Plik bot.py to tekst sformatowany (RTF)."]),
        (strategy(), ["żadnego błędu w 2 grach.", "przy limicie 60,0 s."]),
    ],
    ids=["no answer", "wrong name", "illegal", "no class", "not text", "ready"],
)
def test_the_report_in_polish(tmp_path, source, polish):
    _, said = check(tmp_path, source, "-n", "2", "--lang", "pl")
    assert [each for each in polish if each not in said] == []


def test_an_error_follows_the_language():
    result = CliRunner().invoke(app, ["check", "makao", "nowhere.py", "--lang", "pl"])
    assert result.exit_code == 2
    assert result.stderr == "Błąd: Nie można użyć pliku nowhere.py: nie ma takiego pliku.\n"


def test_borrowed_moves_are_warned_of(tmp_path):
    _, said = check(tmp_path, strategy("return HeuristicStrategy()"))
    assert "the built-in HeuristicStrategy chose 100.0% of its moves" in said
