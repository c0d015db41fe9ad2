"""These patterns match what players type besides their cards, in English and Polish.

They are matched against lines in lower case, from which the accents have been removed.
"""

import re

_I = r"(?:i |ill |ja )?"
"""An optional "I" before a verb, as in "I pass"."""
_HOW_MANY = r"(?: (?:a|one|the|[0-9]+))?"
_WHAT = rf"{_HOW_MANY}(?: (?:cards?|penalty|turns?|kart[ey]?|kare|kolej(?:k[ei]|ek)))?"
"""An optional object after a verb, as in "draw 2 cards"."""

DRAW = re.compile(rf"{_I}(?:draw|take|pick up|dobierz|dobieram|biore|wez|ciagne){_WHAT}")
PASS = re.compile(rf"{_I}(?:p|pass?|pasuje?|spasuje?|wait|skip|czekam|czekaj|stoje){_WHAT}")
END = re.compile(
    rf"{_I}(?:end(?: turn)?|done|keep(?: it)?|(?:play )?no more"
    r"|zostaw(?:iam)?|nic wiecej|koncze(?: ture)?|koniec tury)"
)
PLAY_IT = re.compile(rf"{_I}(?:play(?: it)?|gram|graj|zagraj|zagrywam|klade)")
"""The ways to say that the card just drawn should be played."""
CATCH = re.compile(rf"{_I}(?:catch|caught|stop ma(?:kao|u)|lapie|zlap)")

GOING_OUT = re.compile(r"\b(?:(?:makao )?(?:i )?po makale|mau[ -]?mau)\b")
"""The calls that go with the last card, such as "po makale"."""
CALL = re.compile(rf"{GOING_OUT.pattern}|\b(?:(?:i|and) )?(?:makao|macao|makau|mau)\b")
"""Any call: "makao" and its like, or one that goes with the last card."""

NO_DEMAND = re.compile(r"\b(?:bez zadania|(?:nic |niczego )?nie zadam(?: niczego)?|no demand)\b")
"""The ways to demand nothing."""
DEMAND_MARK = re.compile(
    r"\b(?:(?:i|and|and i) )?"
    r"(?:ask(?:ing)?|demand(?:ing)?|change to|zadam|zadanie|zmieniam|zmiana|prosze o)\b *:?|[>:]"
)
"""The words or signs that separate the cards from the demand, such as "ask" or ">"."""
BEFORE_DEMAND = re.compile(r"^(?:(?:for|an?|the|na|koloru?|wartosci) )+")
"""The words that may stand before the rank or suit of a demand, and mean nothing."""

JOKER_AS = re.compile(r"(?:\*|(?:j|dz)oker(?:a|em)?) (?P<link>(?:as|for|jako|za|=) )?")
"""The start of a joker that is named in words: `joker as 2 of spades`, `dzoker 2 pik`."""
FILLERS = frozenset(
    {"i", "and", "oraz", "+", "a", "an", "the", "play", "gram", "zagraj", "zagrywam", "klade"}
    | {"daje", "rzucam", "dokladam"}
)
"""The words that may stand before a card, and mean nothing."""
