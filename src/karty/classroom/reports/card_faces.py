"""This module says what a page prints on a card that it draws."""

from typing import NamedTuple

from karty.text.words import Words

_AS_TEXT = "\N{VARIATION SELECTOR-15}"
"""The mark that keeps a phone from drawing the symbol before it as an emoji."""
_EMBLEMS = {"K": "♚", "Q": "♛", "J": "♞"}
_STAR = "★"


class CardFace(NamedTuple):
    """A `CardFace` holds the index and the symbol in a card's corner, and its large emblem."""

    name: str
    """The card's name, for a screen reader."""
    colour: str
    """The card's CSS class: "red", "black" or "joker"."""
    rank: str
    symbol: str
    emblem: str


def card_face(card: str, words: Words) -> CardFace:
    """Return the face of a card in notation: `7H`, `*` for a joker, or `*7H` for one played so."""
    is_joker, plain = card.startswith("*"), card.lstrip("*")
    if not plain:
        return CardFace(words.say("feedback.card.joker"), "joker", "", _STAR, _STAR)
    rank, suit, symbol = plain[:-1], plain[-1], words.card(plain)[-1] + _AS_TEXT
    name = words.say(
        f"feedback.card.{'joker_as' if is_joker else 'plain'}", rank_name=rank, suit=suit
    )
    emblem = _STAR if is_joker else _EMBLEMS.get(rank, symbol)
    return CardFace(name, "red" if suit in "HD" else "black", words.rank(rank), symbol, emblem)
