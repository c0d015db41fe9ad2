"""The options of twenty-one, and its two presets."""

from dataclasses import dataclass

from karty.core.options import HouseRules, number, switch

TWENTY_ONE = 21
SEATS = range(1, 101)


@dataclass(frozen=True, kw_only=True)
class Rules(HouseRules):
    """The rules of twenty-one; the defaults are those of Oczko.

    >>> Rules(soft_aces=True).total(pips=26, aces=1, cards=3)  # A 5 10
    16
    """

    jack: int = number(2, "Pips of a jack", low=1, high=TWENTY_ONE)
    queen: int = number(3, "Pips of a queen", low=1, high=TWENTY_ONE)
    king: int = number(4, "Pips of a king", low=1, high=TWENTY_ONE)
    ace: int = number(11, "Pips of an ace", low=1, high=TWENTY_ONE)
    open_cards: bool = switch(True, "A player sees the cards and totals of earlier seats")
    soft_aces: bool = switch(False, "Aces drop to 1, one at a time, while the total is above 21")
    persian_eye: bool = switch(False, "Two aces as the first two cards total 21")

    def total(self, pips: int, aces: int, cards: int) -> int:
        """The total of a hand of so many `cards`, whose `pips` count its `aces` in full."""
        if self.persian_eye and aces == cards == 2:
            return TWENTY_ONE
        while self.soft_aces and aces and pips > TWENTY_ONE:
            pips, aces = pips - self.ace + 1, aces - 1
        return pips


OCZKO = Rules()
BLACKJACK = Rules(jack=10, queen=10, king=10, open_cards=False)
