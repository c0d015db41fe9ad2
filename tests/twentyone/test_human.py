import pytest

from karty.core.errors import QuitError
from karty.twentyone import OCZKO, Game, HumanPlayer, LimitPlayer, SleepingPlayer
from tests.text.people import ScriptedScreen


def test_enter_takes_a_card_only_while_that_is_safe():
    screen = ScriptedScreen("", "", "", "help", "Zostaję")
    person = HumanPlayer(screen)
    assert Game(OCZKO, seed=3).play([person, SleepingPlayer()])[person] == 1
    assert [view.total for view in screen.views] == [0, 10, 20]
    assert screen.told[0].startswith("Type y to take a card")
    assert "A jack counts 2" in screen.told[1]


def test_a_game_by_plain_input(monkeypatch, capsys):
    answers = iter(["tak", "n"])
    monkeypatch.setenv("LANGUAGE", "pl")
    monkeypatch.setattr("builtins.input", lambda prompt: next(answers))
    assert list(Game(OCZKO, seed=3).play([LimitPlayer(17), HumanPlayer()]).values()) == [1, 0]
    assert "Masz 8♥: 8. Najlepszy wynik dotąd: 20." in capsys.readouterr().out


def test_quitting_ends_the_game():
    with pytest.raises(QuitError):
        Game(seed=3).play([HumanPlayer(ScriptedScreen("koniec", "n"))])
