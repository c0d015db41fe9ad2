"""Polskie nazwy dla gry w oczko: a thin layer of Polish names over `karty.twentyone`."""

from collections.abc import Iterable

from karty.twentyone import (
    BLACKJACK,
    OCZKO,
    Card,
    CautiousPlayer,
    CoinPlayer,
    CountingPlayer,
    Croupier,
    Dealer,
    Deck,
    Game,
    LimitPlayer,
    OptimalPlayer,
    Player,
    RandomPlayer,
    SleepingPlayer,
)
from karty.twentyone.game import PlayerT

__all__ = [
    "BLACKJACK",
    "OCZKO",
    "Gra",
    "Gracz",
    "GraczLosowy",
    "GraczZLimitem",
    "GraczZliczajacy",
    "GraczZliczający",
    "Karta",
    "Krupier",
    "Limitowy",
    "Losowy",
    "Optymalny",
    "Ostrozny",
    "Ostrożny",
    "Rozdajacy",
    "Rozdający",
    "Spiacy",
    "Talia",
    "Śpiący",
]

# Other names for the same classes, not subclasses, so that the kernel and `solve` know them.
Gracz = Player
GraczZLimitem = Limitowy = LimitPlayer
GraczZliczający = GraczZliczajacy = CountingPlayer
GraczLosowy = RandomPlayer
Losowy = CoinPlayer
Krupier = Croupier
Ostrożny = Ostrozny = CautiousPlayer
Śpiący = Spiacy = SleepingPlayer
Optymalny = OptimalPlayer
Rozdający = Rozdajacy = Dealer
Karta = Card
Talia = Deck


class Gra(Game):
    """Gra w oczko, albo w blackjacka: `Gra(BLACKJACK)`.

    >>> Gra(seed=1).gra_z_graczami([Śpiący()], liczba_tur=3)
    {SleepingPlayer(): 3}
    """

    def gra_z_graczami(self, gracze: Iterable[PlayerT], liczba_tur: int = 1) -> dict[PlayerT, int]:
        """Rozgrywa kolejną grę i zwraca punkty każdego gracza."""
        return self.play(gracze, liczba_tur)
