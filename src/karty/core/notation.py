"""Cards as people type them: `KS`, `k♠`, `Th`, `7 of spades`, `pik 7`, `damę kier`, `*7H`."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple, TypeVar

from karty.core.cards import Rank, Suit
from karty.core.errors import NotationError, quoted

MeaningT = TypeVar("MeaningT")


def without_accents(text: str) -> str:
    """Polish as it is typed without a Polish keyboard: `żądam` is `zadam`."""
    letters = unicodedata.normalize("NFD", text.replace("ł", "l"))
    return "".join(each for each in letters if not unicodedata.combining(each))


def _forms(names: dict[MeaningT, str]) -> dict[str, MeaningT]:
    """Each word's meaning, with accents and without. `dam(a,ę)` stands for `dama` and `damę`."""
    forms = {}
    for meaning, words in names.items():
        for word in words.split():
            stem, _, endings = word.removesuffix(")").partition("(")
            for ending in endings.split(","):
                forms[stem + ending] = forms[without_accents(stem + ending)] = meaning
    return forms


_KA = "(ka,kę,ki,ką,ek)"
_OWY = "ow(y,a,ą,e,ego,ej,ym)"

_RANK_LETTERS = {rank.lower(): rank for rank in Rank} | {
    "t": Rank.TEN,
    "w": Rank.JACK,
    "d": Rank.QUEEN,
}
RANK_WORDS = _forms(
    {
        Rank.TWO: f"two(,s) deuce(,s) dwa dwój{_KA}",
        Rank.THREE: f"three(,s) trzy trój{_KA}",
        Rank.FOUR: f"four(,s) cztery czwór{_KA}",
        Rank.FIVE: f"five(,s) pięć piąt{_KA}",
        Rank.SIX: f"six(,es) sześć szóst{_KA}",
        Rank.SEVEN: f"seven(,s) siedem siódem{_KA}",
        Rank.EIGHT: f"eight(,s) osiem ósem{_KA}",
        Rank.NINE: f"nine(,s) dziewięć dziewiąt{_KA}",
        Rank.TEN: f"ten(,s) dziesięć dziesiąt{_KA} dych(a,ę,y,ą)",
        Rank.JACK: "jack(,s) knave(,s) walet(,a,em,y,ów) jop(ek,ka,kiem,ki,ków)",
        Rank.QUEEN: "queen(,s) dam(,a,ę,y,ą) królow(a,ę,ą,ej,e)",
        Rank.KING: "king(,s) król(,a,em,e,i,ów)",
        Rank.ACE: "ace(,s) as(,a,em,y,ów)",
    }
)
_SUIT_LETTERS = {suit.lower(): suit for suit in Suit}
_SUIT_WORDS = _forms(
    {
        Suit.HEARTS: f"♥ ♡ ❤ heart(,s) kier(,a,em,y,ów) kier{_OWY} serc(e,a) czerwień",
        Suit.DIAMONDS: f"♦ ♢ diamond(,s) kar(,o,a,em) kar{_OWY} dzwon(ek,ki)",
        Suit.CLUBS: f"♣ ♧ club(,s) trefl(,a,em,e,i) trefl{_OWY} żołądź żołędzie",
        Suit.SPADES: f"♠ ♤ spade(,s) pik(,a,iem,i,ów) pik{_OWY} wino",
    }
)
_RANKS = _RANK_LETTERS | RANK_WORDS
_SUITS = _SUIT_LETTERS | _SUIT_WORDS
_EMOJI_SELECTORS = dict.fromkeys((0xFE0E, 0xFE0F))


def _one_of(words: Iterable[str]) -> str:
    return "|".join(sorted(words, key=len, reverse=True))


@cache  # Compiled on first use, since every command imports this module.
def _card_pattern() -> re.Pattern[str]:
    # A rank spelt as a word takes no suit letter, so that "AS D kier" is two cards.
    # A suit's word needs a space before a rank, so that "pika" is no ace.
    rank, suit = _one_of(_RANKS), _one_of(_SUIT_WORDS)
    return re.compile(
        rf"""(?: (?P<joker>\*)?
                 (?: (?P<rank>{rank}) (?:\ of)? \ ? (?P<suit>{suit})
                   | (?P<rank_letter>{_one_of(_RANK_LETTERS)}) \ ? (?P<suit_letter>[hdcs])
                   | (?P<suit_first>{suit}) (?: \ | (?<=\W) ) (?P<rank_last>{rank}) )
               | \* | (?:j|d[żz])oker(?:a|em)? )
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
    found = _card_pattern().match(tidied, start)
    if found is None:
        return None
    if rank := found["rank"] or found["rank_letter"] or found["rank_last"]:
        face = _RANKS[rank], _SUITS[found["suit"] or found["suit_letter"] or found["suit_first"]]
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
