"""What players say around their cards, in English and Polish. The lines have lost their accents."""

import re

_I = r"(?:i |ill |ja )?"
_HOW_MANY = r"(?: (?:a|one|the|[0-9]+))?"
_WHAT = rf"{_HOW_MANY}(?: (?:cards?|penalty|turns?|kart[ey]?|kare|kolej(?:k[ei]|ek)))?"

DRAW = re.compile(rf"{_I}(?:draw|take|pick up|dobierz|dobieram|biore|wez|ciagne){_WHAT}")
PASS = re.compile(rf"{_I}(?:p|pass?|pasuje?|spasuje?|wait|skip|czekam|czekaj|stoje){_WHAT}")
END = re.compile(
    rf"{_I}(?:end(?: turn)?|done|keep(?: it)?|(?:play )?no more"
    r"|zostaw(?:iam)?|nic wiecej|koncze(?: ture)?|koniec tury)"
)
PLAY_IT = re.compile(rf"{_I}(?:play(?: it)?|gram|graj|zagraj|zagrywam|klade)")
CATCH = re.compile(rf"{_I}(?:catch|caught|stop ma(?:kao|u)|lapie|zlap)")

GOING_OUT = re.compile(r"\b(?:(?:makao )?(?:i )?po makale|mau[ -]?mau)\b")
CALL = re.compile(rf"{GOING_OUT.pattern}|\b(?:(?:i|and) )?(?:makao|macao|makau|mau)\b")

NO_DEMAND = re.compile(r"\b(?:bez zadania|(?:nic |niczego )?nie zadam(?: niczego)?|no demand)\b")
DEMAND_MARK = re.compile(
    r"\b(?:(?:i|and|and i) )?"
    r"(?:ask(?:ing)?|demand(?:ing)?|change to|zadam|zadanie|zmieniam|zmiana|prosze o)\b *:?|[>:]"
)
BEFORE_DEMAND = re.compile(r"^(?:(?:for|an?|the|na|koloru?|wartosci) )+")

JOKER_AS = re.compile(r"(?:\*|(?:j|dz)oker(?:a|em)?) (?P<link>(?:as|for|jako|za|=) )?")
"""The start of a joker that is named in words: `joker as 2 of spades`, `dzoker 2 pik`."""
FILLERS = frozenset(
    {"i", "and", "oraz", "+", "a", "an", "the", "play", "gram", "zagraj", "zagrywam", "klade"}
    | {"daje", "rzucam", "dokladam"}
)
"""The words that may stand before a card, and mean nothing."""
