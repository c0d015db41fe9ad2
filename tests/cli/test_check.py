import pytest
from typer.testing import CliRunner

from karty.catalogue import GAMES
from karty.cli.app import app
from tests.lab.tournament.classroom import FIRST_FIT, strategy, write

CHOICE = "fitting = legal_cards(cards, effect, top)\nreturn [{}] if fitting else []"


def check(folder, source, *flags, game="makao"):
    file = write(folder, {"bot.py": source}) / "bot.py"
    result = CliRunner().invoke(app, ["check", game, str(file), "-n", "18", "--seed", "1", *flags])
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
    assert said.count("Fault (crash): your strategy raised AssertionError") == 1
    assert "Position: seat 0 holds" in said
    assert 'File "bot.py", line 6, in best_move' in said
    assert "bot is not ready: 2 faults in 6 games." in said
    assert check(tmp_path, source, "-n", "2", "--table-size", "2")[0] == 0


def test_a_file_that_does_not_parse(tmp_path):
    status, said = check(tmp_path, "x = 1\nclass Bot(\n")
    assert status == 1
    assert 'File "bot.py", line 2' in said
    assert "it would not play at all" in said


def test_the_random_module_is_warned_of(tmp_path):
    status, said = check(
        tmp_path, strategy(CHOICE.format("random.choice(fitting)"), "import random")
    )
    assert status == 0
    assert "Warning: the same game played twice went differently" in said


def test_memory_between_games_is_warned_of(tmp_path):
    body = CHOICE.format("fitting[next(moves) % len(fitting)]")
    status, said = check(tmp_path, strategy(body, "moves = iter(range(10**6))"))
    assert status == 0
    assert "Forget the last game in start_game()" in said
