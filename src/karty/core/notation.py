"""This module reads cards as people type them, in English or Polish.

It accepts forms such as `KS`, `k♠`, `Th`, `7 of spades`, `pik 7`, `damę kier` and `*7H`.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple, TypeVar

from karty.core.cards import Rank, Suit
from karty.core.errors import NotationError, quoted

MeaningT = TypeVar("MeaningT")


def without_accents(text: str) -> str:
    """Remove the accents from lower-case Polish text, so that `żądam` becomes `zadam`."""
    letters = unicodedata.normalize("NFD", text.replace("ł", "l"))
    return "".join(each for each in letters if not unicodedata.combining(each))


def _word_forms(names: dict[MeaningT, str]) -> dict[str, MeaningT]:
    """Return a dict from every form of each word, with and without accents, to its meaning.

    In `names`, endings are listed in brackets: `dam(a,ę)` stands for `dama` and `damę`.
    """
    forms = {}
    for meaning, words in names.items():
        for word in words.split():
            stem, _, endings = word.removesuffix(")").partition("(")
            for ending in endings.split(","):
                forms[stem + ending] = forms[without_accents(stem + ending)] = meaning
    return forms


_KA_ENDINGS = "(ka,kę,ki,ką,ek)"
"""The endings of Polish nouns such as `dwójka`."""
_OWY_ENDINGS = "ow(y,a,ą,e,ego,ej,ym)"
"""The endings of Polish adjectives such as `pikowy`."""

_RANK_LETTERS = {rank.lower(): rank for rank in Rank} | {
    "t": Rank.TEN,
    "w": Rank.JACK,
    "d": Rank.QUEEN,
}
RANK_WORDS = _word_forms(
    {
        Rank.TWO: f"two(,s) deuce(,s) dwa dwój{_KA_ENDINGS}",
        Rank.THREE: f"three(,s) trzy trój{_KA_ENDINGS}",
        Rank.FOUR: f"four(,s) cztery czwór{_KA_ENDINGS}",
        Rank.FIVE: f"five(,s) pięć piąt{_KA_ENDINGS}",
        Rank.SIX: f"six(,es) sześć szóst{_KA_ENDINGS}",
        Rank.SEVEN: f"seven(,s) siedem siódem{_KA_ENDINGS}",
        Rank.EIGHT: f"eight(,s) osiem ósem{_KA_ENDINGS}",
        Rank.NINE: f"nine(,s) dziewięć dziewiąt{_KA_ENDINGS}",
        Rank.TEN: f"ten(,s) dziesięć dziesiąt{_KA_ENDINGS} dych(a,ę,y,ą)",
        Rank.JACK: "jack(,s) knave(,s) walet(,a,em,y,ów) jop(ek,ka,kiem,ki,ków)",
        Rank.QUEEN: "queen(,s) dam(,a,ę,y,ą) królow(a,ę,ą,ej,e)",
        Rank.KING: "king(,s) król(,a,em,e,i,ów)",
        Rank.ACE: "ace(,s) as(,a,em,y,ów)",
    }
)
_SUIT_LETTERS = {suit.lower(): suit for suit in Suit}
_SUIT_WORDS = _word_forms(
    {
        Suit.HEARTS: f"♥ ♡ ❤ heart(,s) kier(,a,em,y,ów) kier{_OWY_ENDINGS} serc(e,a) czerwień",
        Suit.DIAMONDS: f"♦ ♢ diamond(,s) kar(,o,a,em) kar{_OWY_ENDINGS} dzwon(ek,ki)",
        Suit.CLUBS: f"♣ ♧ club(,s) trefl(,a,em,e,i) trefl{_OWY_ENDINGS} żołądź żołędzie",
        Suit.SPADES: f"♠ ♤ spade(,s) pik(,a,iem,i,ów) pik{_OWY_ENDINGS} wino",
    }
)
_RANKS = _RANK_LETTERS | RANK_WORDS
_SUITS = _SUIT_LETTERS | _SUIT_WORDS
_EMOJI_SELECTORS = dict.fromkeys((0xFE0E, 0xFE0F))
"""A `str.translate` table that deletes the invisible characters which may follow a suit symbol."""


def _any_word_regex(words: Iterable[str]) -> str:
    """Return a regular expression that matches any of the words, trying the longest first."""
    return "|".join(sorted(words, key=len, reverse=True))


@cache  # The pattern is compiled on first use, since every command imports this module.
def _card_pattern() -> re.Pattern[str]:
    """Return the regular expression that matches one card in text that `tidy` has normalised."""
    # A rank spelt as a word takes no suit letter, so that "AS D kier" is two cards.
    # A suit's word needs a space before a rank, so that "pika" is not read as "pik" and an ace.
    rank, suit = _any_word_regex(_RANKS), _any_word_regex(_SUIT_WORDS)
    return re.compile(
        rf"""(?: (?P<joker>\*)?
                 (?: (?P<rank>{rank}) (?:\ of)? \ ? (?P<suit>{suit})
                   | (?P<rank_letter>{_any_word_regex(_RANK_LETTERS)}) \ ? (?P<suit_letter>[hdcs])
                   | (?P<suit_first>{suit}) (?: \ | (?<=\W) ) (?P<rank_last>{rank}) )
               | \* | (?:j|d[żz])oker(?:a|em)? )
             (?: \ | $ )""",
        re.VERBOSE,
    )


class CardName(NamedTuple):
    """A `CardName` is a card as it was read from text, before any game makes a `Card` of it."""

    face: tuple[Rank, Suit] | None
    """The rank and the suit, or None for a joker that was not named as another card."""
    is_joker: bool = False


def tidy(text: str) -> str:
    """Return typed text in lower case, with each run of commas and white space as one space."""
    plain = unicodedata.normalize("NFKC", text).translate(_EMOJI_SELECTORS).lower()
    return " ".join(plain.replace(",", " ").split())


def scan_card(tidied: str, start: int = 0) -> tuple[CardName, int] | None:
    """Read the card at index `start` of text that `tidy` has normalised.

    Return the card and the index of the next word, or None if no card begins there.
    """
    found = _card_pattern().match(tidied, start)
    if found is None:
        return None
    if rank := found["rank"] or found["rank_letter"] or found["rank_last"]:
        face = _RANKS[rank], _SUITS[found["suit"] or found["suit_letter"] or found["suit_first"]]
        return CardName(face, is_joker=bool(found["joker"])), found.end()
    return CardName(None, is_joker=True), found.end()


def parse_cards(text: str) -> list[CardName]:
    """Return all the cards that `text` lists, or raise `NotationError` at the first bad word."""
    tidied = tidy(_checked_text(text, "card"))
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
    """Return the single card that `text` names, or raise `NotationError`."""
    tidied = tidy(_checked_text(text, "card"))
    scanned = scan_card(tidied)
    if scanned is None or scanned[1] < len(tidied):
        raise _not_a_card(text)
    return scanned[0]


def parse_rank(text: str) -> Rank:
    """Return the rank that `text` names, such as "Q" or "queen", or raise `NotationError`."""
    if rank := _RANKS.get(tidy(_checked_text(text, "rank"))):
        return rank
    raise NotationError(f"{quoted(text)} is not a rank: write 2 to 10, J, Q, K or A.", text)


def parse_suit(text: str) -> Suit:
    """Return the suit that `text` names, such as "H" or "hearts", or raise `NotationError`."""
    if suit := _SUITS.get(tidy(_checked_text(text, "suit"))):
        return suit
    raise NotationError(f"{quoted(text)} is not a suit: write H, D, C or S.", text)


def _checked_text(value: object, what: str) -> str:
    """Return `value` if it is a string, and otherwise raise `NotationError`."""
    if not isinstance(value, str):
        raise NotationError(f"A {what} is written as text, not as {quoted(value)}.")
    return value


def _not_a_card(text: str) -> NotationError:
    """Return the error for text that does not name a card."""
    return NotationError(
        f"{quoted(text)} is not a card: write a rank and a suit, as in 7H, 10S or QC.", text
    )
