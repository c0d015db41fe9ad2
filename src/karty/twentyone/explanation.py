"""This module puts the rules of twenty-one into words for a person to read."""

from karty.core.options import value_text
from karty.text.dialogue import help_text
from karty.text.sections import OptionInForce, Paragraph, Section
from karty.text.words import Words
from karty.twentyone.rules import Rules

_PICTURES = {"jack": "JH", "queen": "QH", "king": "KH", "ace": "AH"}
"""The card that illustrates each option that sets a number of pips."""


def explain_rules(rules: Rules, words: Words) -> list[Section]:
    """Return sections of text that explain the aim, a round and the pips under these rules."""

    def paragraph(code: str, *cards: str) -> Paragraph:
        """Return the paragraph with this message code, illustrated by `cards`."""
        return Paragraph(words.say(f"twentyone.rules.{code}"), cards)

    def about(name: str, *cards: str) -> Paragraph:
        """Return the paragraph about the option `name`, illustrated by `cards`."""
        return Paragraph(_option_text(rules, name, words), cards)

    pips = [paragraph("numbers", "2H", "10H"), *(about(*each) for each in _PICTURES.items())]
    if rules.soft_aces:
        pips.append(about("soft_aces", "AH"))
    if rules.persian_eye:
        pips.append(about("persian_eye", "AH", "AS"))
    topics = {
        "aim": [paragraph("aim")],
        "round": [paragraph("turn"), about("open_cards")],
        "pips": pips,
    }
    return [
        Section(words.say(f"twentyone.rules.heading.{name}"), tuple(paragraphs))
        for name, paragraphs in topics.items()
    ]


def options_in_force(rules: Rules, words: Words) -> list[OptionInForce]:
    """Return the options that affect a game under these rules. An ace of 1 cannot be soft."""
    return [
        OptionInForce(
            option.name,
            words.label("twentyone", option.name),
            getattr(rules, option.name),
            _option_text(rules, option.name, words),
            {each: words.value("twentyone", option, each) for each in option.choices},
            option.bounds,
        )
        for option in rules.options()
        if option.name != "soft_aces" or rules.ace > 1
    ]


def twentyone_help(rules: Rules, words: Words) -> str:
    """Return the text shown when a person types `help`: the rules, and how to type an answer."""
    return help_text(words, explain_rules(rules, words), [words.say("twentyone.help.typing")])


def _option_text(rules: Rules, name: str, words: Words) -> str:
    """Return the sentence that says what the option `name` means at its value in these rules."""
    value = getattr(rules, name)
    if name in _PICTURES:
        return words.say(f"twentyone.rules.{name}", count=value)
    return words.say(f"twentyone.rules.{name}.{value_text(value)}")
