"""This module explains the rules of any game, whole or as changes to its usual rules."""

from karty.catalogue.definition import GameDefinition
from karty.core.options import HouseRules
from karty.text.sections import OptionInForce, Paragraph, Section
from karty.text.words import Words


def explain(
    game: GameDefinition, rules: HouseRules, words: Words, most_seats: int | None = None
) -> list[Section]:
    """Return sections of text that explain these rules in full.

    The first section has the game's title as its heading, and gives the number of players and the
    aim. `most_seats` is given where a table has fewer seats than the game allows.

    >>> from karty.catalogue import game_named
    >>> game = game_named("prsi")
    >>> sections = explain(game, game.rules, Words("en"))
    >>> sections[0].heading, sections[3].paragraphs[0]
    ('Prší', Paragraph(text='A 7: the next player draws 2 cards.', cards=('7H', '7D', '7C', '7S')))
    """
    aim, *others = game.explain(rules, words)
    seats = words.say("common.seats", fewest=game.seats[0], most=most_seats or game.seats[-1])
    return [Section(game.title, (Paragraph(seats), *aim.paragraphs)), *others]


def rule_changes(game: GameDefinition, rules: HouseRules, words: Words) -> list[str]:
    """Return a phrase for each rule in force that differs from the game's usual one.

    >>> from karty.catalogue import game_named
    >>> game = game_named("makao")
    >>> rules = game.rules.changed({"functions": "Q: draw 2", "queen": "plain", "stairs": True})
    >>> rule_changes(game, rules, Words("en"))
    ['What the cards do: Q – draw 2', 'Stairs: yes']
    """
    return [
        f"{each.label}: {each.value if each.bounds else each.choices.get(each.value, each.text)}"
        for each in game.options_in_force(rules, words)
        if is_changed(game, rules, each)
    ]


def is_changed(game: GameDefinition, rules: HouseRules, option: OptionInForce) -> bool:
    """Return whether an option differs from the usual one, both as it is set and in its effect."""
    return getattr(game.rules, option.name) not in (option.value, getattr(rules, option.name))
