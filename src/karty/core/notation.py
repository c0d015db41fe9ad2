"""Cards as people type them: `KS`, `k♠`, `Th`, `W kier`, `król trefl`, `*`, `*7H`."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from karty.core.cards import Rank, Suit
from karty.core.errors import NotationError, quoted

_RANK_LETTERS = {rank.lower(): rank for rank in Rank} | {
    "t": Rank.TEN,
    "w": Rank.JACK,
    "d": Rank.QUEEN,
}
_RANK_WORDS = {
    word: rank
    for rank, words in {
        Rank.JACK: "walet jack",
        Rank.QUEEN: "dama queen",
        Rank.KING: "król krol king",
        Rank.ACE: "as ace",
    }.items()
    for word in words.split()
}
_SUIT_LETTERS = {suit.lower(): suit for suit in Suit}
_SUIT_WORDS = {
    word: suit
    for suit, words in {
        Suit.HEARTS: "♥ ♡ ❤ kier hearts",
        Suit.DIAMONDS: "♦ ♢ karo diamonds",
        Suit.CLUBS: "♣ ♧ trefl clubs",
        Suit.SPADES: "♠ ♤ pik spades",
    }.items()
    for word in words.split()
}
_RANKS = _RANK_LETTERS | _RANK_WORDS
_SUITS = _SUIT_LETTERS | _SUIT_WORDS
_EMOJI_SELECTORS = dict.fromkeys((0xFE0E, 0xFE0F))


def _one_of(words: Iterable[str]) -> str:
    return "|".join(sorted(words, key=len, reverse=True))


# A rank spelt as a word takes no suit letter, so that "AS D kier" is two cards.
_CARD = re.compile(
    rf"""(?: (?P<joker>\*)?
             (?: (?P<word>{_one_of(_RANK_WORDS)}) (?:\ of)? \ ? (?P<named>{_one_of(_SUIT_WORDS)})
               | (?P<letter>{_one_of(_RANK_LETTERS)}) \ ? (?P<suit>{_one_of(_SUITS)}) )
           | \* | joker | d[żz]oker )
         (?: \ | $ )""",
    re.VERBOSE,
)


class CardName(NamedTuple):
    """What a text says of a card. A joker has a rank and a suit only if it was named."""

    face: tuple[Rank, Suit] | None
    is_joker: bool = False


def tidy(text: str) -> str:
    """Typed text in lower case, with single spaces for all its separators."""
    plain = unicodedata.normalize("NFKC", text).translate(_EMOJI_SELECTORS).lower()
    return " ".join(plain.replace(",", " ").split())


def scan_card(tidied: str, start: int = 0) -> tuple[CardName, int] | None:
    """The card that begins at `start` of a tidied text, and where the next word begins."""
    found = _CARD.match(tidied, start)
    if found is None:
        return None
    if rank := found["word"] or found["letter"]:
        face = _RANKS[rank], _SUITS[found["named"] or found["suit"]]
        return CardName(face, is_joker=bool(found["joker"])), found.end()
    return CardName(None, is_joker=True), found.end()


def parse_cards(text: str) -> list[CardName]:
    tidied = tidy(_text(text, "card"))
    names = []
    position = 0
    while position < len(tidied):
        scanned = scan_card(tidied, position)
        if scanned is None:
            raise _not_a_card(tidied[position:].partition(" ")[0])
        name, position = scanned
        names.append(name)
    return names


def parse_card(text: str) -> CardName:
    tidied = tidy(_text(text, "card"))
    scanned = scan_card(tidied)
    if scanned is None or scanned[1] < len(tidied):
        raise _not_a_card(text)
    return scanned[0]


def parse_rank(text: str) -> Rank:
    if rank := _RANKS.get(tidy(_text(text, "rank"))):
        return rank
    raise NotationError(f"{quoted(text)} is not a rank: write 2 to 10, J, Q, K or A.", text)


def parse_suit(text: str) -> Suit:
    if suit := _SUITS.get(tidy(_text(text, "suit"))):
        return suit
    raise NotationError(f"{quoted(text)} is not a suit: write H, D, C or S.", text)


def _text(value: object, what: str) -> str:
    if not isinstance(value, str):
        raise NotationError(f"A {what} is written as text, not as {quoted(value)}.")
    return value


def _not_a_card(text: str) -> NotationError:
    return NotationError(
        f"{quoted(text)} is not a card: write a rank and a suit, as in 7H, 10S or QC.", text
    )
