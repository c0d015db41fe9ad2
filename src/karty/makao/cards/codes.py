"""Each card has a number, its code, by which the kernel and the actions name it."""

from karty.core.cards import CODES, FACES
from karty.core.notation import CardName

JOKER = len(FACES)
"""The code of a joker that has not been named. The 52 ordinary cards come before it."""
NAMED_JOKERS = JOKER + 1
"""The first code of a named joker. The code of the card that it stands for is added to this."""


def code_of(name: CardName) -> int:
    """Return the code of the card with this name."""
    if name.face is None:
        return JOKER
    return CODES[name.face] + NAMED_JOKERS * name.is_joker
