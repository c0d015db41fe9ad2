"""Some house rules have no say once others are set. This module finds out which, and why."""

from karty.core.cards import SUITS, Rank, Suit
from karty.makao.functions import Function
from karty.makao.rules import Rules

_CARDS_OF_OPTION = {
    "queen": (Rank.QUEEN, SUITS, "Q: wild, open"),
    "spade_king": (Rank.KING, (Suit.SPADES,), "KS: draw 5, back"),
    "plain_kings_cancel": (Rank.KING, (Suit.DIAMONDS, Suit.CLUBS), "KD: cancel; KC: cancel"),
    "five_cancels": (Rank.FIVE, SUITS, "5: cancel"),
}
"""For each option that adjusts some cards: their rank and suits, and a `functions` like it."""


def why_overridden(rules: Rules, name: str, seats: int | None = None) -> str | None:
    """Return why the game does not do what the option `name` says, or None if it does.

    With `seats`, a size of the hands that is not dealt at such a table gets a reason too.
    """
    if name == "hand_size" and seats == 2 and rules.hand_size_for_two:
        return f"two players are dealt hand_size_for_two={rules.hand_size_for_two} cards"
    if name == "hand_size_for_two" and seats not in (None, 2):
        return f"the table has {seats} seats"
    if name == "one_deck_seats" and rules.decks != "automatic":
        return f"decks={rules.decks} fixes the number of decks. Add decks=automatic"
    return _why_cards_ignore(rules, name) if name in _CARDS_OF_OPTION else None


def _why_cards_ignore(rules: Rules, name: str) -> str | None:
    """Return why the cards that the option `name` is about do not follow it, or None."""
    rank, suits, example = _CARDS_OF_OPTION[name]
    given = [rules.given_function(rank, suit) for suit in suits]
    if getattr(rules, name) is False or (rules.usual_functions and None in given):
        return None
    if rank not in rules.ranks:
        return f"a pack of {rules.pack} has no {rank}"
    asked = Function(wild=True, open=True) if rules.queen == "wild" else Function()
    is_as_asked = name == "queen" and all((each or Function()) == asked for each in given)
    return (
        None
        if is_as_asked
        else (
            f"here only the option functions says what that card does. Add to it, as in {example!r}"
        )
    )
