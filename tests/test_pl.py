"""The Polish names are the same game."""

import pytest

from karty import StrategyError, pl, simulate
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


def public_names(kind):
    return {name for name in dir(kind) if name[0] != "_"} - set(dir(tuple))


def test_every_name_of_the_view_has_a_polish_form():
    marked = pl.Widok(*(object() for _ in pl.Widok._fields))
    for field in pl.Widok._fields:
        polish = public_names(pl.Widok) - {field, "unseen", "best_so_far"}
        polish -= {"niewidziane", "najlepszy_wynik"}
        assert any(getattr(marked, name) is getattr(marked, field) for name in polish), field
    hand, earlier = (pl.Karta("9", "H"),), (pl.Karta("A", "S"), pl.Karta("7", "D"))
    widok = pl.Widok(1, 2, hand, 9, (earlier,), (18,), 1, pl.OCZKO, None)
    assert (widok.oczka, widok.ręka, widok.reka, widok.najlepszy_wynik) == (9, hand, hand, 18)
    assert (len(widok.niewidziane), widok.dozwolone_ruchy()) == (49, ["take", "stand"])
    assert (widok.zasady.król, widok.zasady.as_, widok.zasady.otwarte_karty) == (4, 11, True)


def test_the_deck_and_the_dealer_in_polish():
    talia, rozdający = pl.Talia.utwórz(), pl.Rozdający()
    talia.poloz(talia.daj(3)[1])
    assert (talia.pokaż_wierzch(), talia.liczba_kart) == (pl.Karta.z_tekstu("2 karo"), 50)
    assert (rozdający.daj_kartę().oczka, rozdający.talia.liczba_kart) == (2, 51)
    rozdający.zbierz()
    assert rozdający.liczba_kart == 52


@pytest.mark.parametrize("engine", ["python", "compiled"])
def test_a_player_with_a_name_a_polish_view_and_a_polish_start_plays(engine):
    class Mój(pl.Gracz):
        def __init__(self):
            super().__init__("Ala")

        def zacznij_gre(self):
            self.limit = 16

        def chce_karte(self, widok):
            return widok.oczka < self.limit

    def wins(player):
        return (
            simulate("oczko", [player, "counting"], 200, 1, jobs=1, engine=engine).players[0].wins
        )

    assert wins(Mój()) == wins("limit:16")
    assert (Mój().name, pl.Krupier(imie="Ola").name, LimitPlayer(17, "Ela").imie) == (
        ("Ala", "Ola", "Ela")
    )


def test_a_limit_is_not_taken_for_a_name():
    with pytest.raises(TypeError, match="name must be text, not 17"):
        pl.Krupier(17)
