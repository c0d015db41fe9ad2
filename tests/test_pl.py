"""The Polish names are the same game."""

import pytest

from karty import StrategyError, pl
from karty.catalogue import game_named
from karty.twentyone import CountingPlayer, Game, LimitPlayer, RandomPlayer


def test_the_polish_game_is_the_english_one():
    gracze = {pl.GraczLosowy(), pl.GraczZliczający(), pl.GraczZLimitem(17)}
    wyniki = pl.Gra(seed=2).gra_z_graczami(gracze, liczba_tur=100)
    points = Game(seed=2).play([RandomPlayer(), CountingPlayer(), LimitPlayer(17)], 100)
    assert set(wyniki) == gracze
    assert list(wyniki.values()) == list(points.values())


@pytest.mark.parametrize(
    ("name", "polish"),
    [
        ("limit", "GraczZLimitem Limitowy"),
        ("counting", "GraczZliczający GraczZliczajacy"),
        ("random", "GraczLosowy"),
        ("coin", "Losowy"),
        ("croupier", "Krupier"),
        ("cautious", "Ostrożny Ostrozny"),
        ("sleeper", "Śpiący Spiacy"),
        ("optimal", "Optymalny"),
    ],
)
def test_polish_players_are_the_built_in_classes(name, polish):
    (built_in,) = [each for each in game_named("oczko").built_ins if each.name == name]
    for spelling in polish.split():
        assert spelling in pl.__all__
        assert getattr(pl, spelling) is built_in.make


def test_a_new_player_in_polish():
    class Nieśmiały(pl.Gracz):
        def chce_karte(self, widok):
            return sum(karta.oczka for karta in widok.hand) < 14

    wyniki = pl.Gra(pl.BLACKJACK, seed=1).gra_z_graczami([Nieśmiały(), pl.Krupier()], 50)
    points = Game(pl.BLACKJACK, seed=1).play([LimitPlayer(14), LimitPlayer(17)], 50)
    assert list(wyniki.values()) == list(points.values())


def test_a_fault_names_the_polish_hook():
    class Roztargniony(pl.Gracz):
        def chce_karte(self, widok):
            pass

    with pytest.raises(StrategyError, match=r"(?s)chce_karte must return.*test_pl.py"):
        pl.Gra().gra_z_graczami([Roztargniony()])

    class Literówka(pl.Gracz):
        def chce_kartę(self, widok):
            return False

    with pytest.raises(StrategyError, match=r"Rename chce_kartę to chce_karte.\n.*test_pl.py"):
        pl.Gra().gra_z_graczami([Literówka()])


def test_the_polish_hook_overrides_a_built_in_player_and_can_call_it():
    class Ostrożniejszy(pl.Krupier):
        def chce_karte(self, widok):
            return super().chce_karte(widok) and widok.total < 14

    wyniki = pl.Gra(seed=1).gra_z_graczami([Ostrożniejszy(), pl.Krupier()], 50)
    points = Game(seed=1).play([LimitPlayer(14), LimitPlayer(17)], 50)
    assert list(wyniki.values()) == list(points.values())


def test_cards_deck_and_dealer():
    assert pl.Karta.parse("dama pik").oczka == 3
    assert pl.Talia.generate(pl.OCZKO).cards_left == 52
    assert isinstance(pl.Rozdający().deal(), pl.Karta)
    assert pl.Rozdajacy is pl.Rozdający
