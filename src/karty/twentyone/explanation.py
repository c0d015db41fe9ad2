"""This module puts the rules of twenty-one into words for a person to read."""

from karty.core.cards import RANKS, Rank, Suit
from karty.text.dialogue import help_text
from karty.text.sections import Paragraph, Section
from karty.text.words import Words
from karty.twentyone.cards import Card
from karty.twentyone.rules import Rules

_JACK_INDEX = RANKS.index(Rank.JACK)
"""The jack's index in `RANKS`. The ranks before it are the number cards."""


def explain_rules(rules: Rules, words: Words) -> list[Section]:
    """Return sections of text that explain the aim, a round and the pips under these rules."""

    def paragraph(code: str, *cards: object, **params: int) -> Paragraph:
        """Return the paragraph with this message code, illustrated by `cards`."""
        return Paragraph(words.say(f"twentyone.rules.{code}", **params), tuple(map(str, cards)))

    hearts = [Card(rank, Suit.HEARTS, rules) for rank in RANKS]
    pips = [
        paragraph("numbers", hearts[0], hearts[_JACK_INDEX - 1]),
        *(paragraph(f"pips.{card.rank}", card, count=card.pips) for card in hearts[_JACK_INDEX:]),
    ]
    if rules.soft_aces:
        pips.append(paragraph("soft_aces", "AH"))
    if rules.persian_eye:
        pips.append(paragraph("persian_eye", "AH", "AS"))
    topics = {
        "aim": [paragraph("aim")],
        "round": [paragraph("turn"), paragraph("open" if rules.open_cards else "closed")],
        "pips": pips,
    }
    return [
        Section(words.say(f"twentyone.rules.heading.{name}"), tuple(paragraphs))
        for name, paragraphs in topics.items()
    ]


def twentyone_help(rules: Rules, words: Words) -> str:
    """Return the text shown when a person types `help`: the rules, and how to type an answer."""
    return help_text(words, explain_rules(rules, words), [words.say("twentyone.help.typing")])
