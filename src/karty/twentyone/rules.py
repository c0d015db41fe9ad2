"""This module defines the options of twenty-one and its two presets, `OCZKO` and `BLACKJACK`."""

from dataclasses import dataclass

from karty.core.errors import InputError, quoted
from karty.core.options import HouseRules, number, switch
from karty.twentyone.polish import polish_names

TWENTY_ONE = 21
SEATS = range(1, 101)
"""The numbers of players that a table may have."""


@polish_names(
    jack="walet",
    queen="dama",
    king="król",
    ace="as_",
    open_cards="otwarte_karty",
    soft_aces="miękkie_asy",
    persian_eye="perskie_oczko",
)
@dataclass(frozen=True, kw_only=True)
class Rules(HouseRules):
    """A `Rules` object holds the options of twenty-one. The defaults are those of Oczko.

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
        """Return a hand's total after applying the special rules for aces.

        `pips` is the sum of the hand's pips with every ace at its full value. `aces` is the number
        of aces in the hand, and `cards` is the number of all its cards.
        """
        if self.persian_eye and aces == cards == 2:
            return TWENTY_ONE
        while self.soft_aces and aces and pips > TWENTY_ONE:
            pips, aces = pips - self.ace + 1, aces - 1
        return pips


OCZKO = Rules()
BLACKJACK = Rules(jack=10, queen=10, king=10, open_cards=False)


def check_rules(rules: object) -> None:
    """Raise `InputError` unless `rules` is a twenty-one `Rules` object."""
    if not isinstance(rules, Rules):
        raise InputError(f"The rules must be OCZKO, BLACKJACK or a Rules, not {quoted(rules)}.")
