"""The faces of a pack are its different cards, without the jokers."""

from functools import lru_cache

from karty.core.cards import FACES
from karty.makao.cards.card import Card
from karty.makao.rules import Rules


@lru_cache(maxsize=128)
def faces_for(rules: Rules) -> tuple[Card, ...]:
    """Return one of each card that these rules play with, in order, without the jokers."""
    return tuple(Card(rank, suit, rules) for rank, suit in FACES if rank in rules.ranks)
