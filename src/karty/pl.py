"""This module gives Polish names (polskie nazwy) to the classes of `karty.twentyone`."""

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
    Rules,
    SleepingPlayer,
    View,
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
    "Widok",
    "Zasady",
    "Śpiący",
]

# These are aliases, not subclasses, because the kernel and `solve` recognise players by exact type.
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
Widok = View
Zasady = Rules


class Gra(Game):
    """`Gra()` rozgrywa grę w oczko, a `Gra(BLACKJACK)` w blackjacka.

    This is `Game` with a Polish name for its `play` method.

    >>> Gra(seed=1).gra_z_graczami([Śpiący()], liczba_tur=3)
    {SleepingPlayer(): 3}
    """

    def gra_z_graczami(self, gracze: Iterable[PlayerT], liczba_tur: int = 1) -> dict[PlayerT, int]:
        """Rozegraj kolejną grę i zwróć punkty każdego gracza.

        This is `Game.play` under its Polish name.
        """
        return self.play(gracze, liczba_tur)
