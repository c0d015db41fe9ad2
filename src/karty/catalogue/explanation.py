"""This module explains the rules of any game, for `karty rules --explain` and the browser."""

from karty.catalogue.definition import GameDefinition
from karty.core.options import HouseRules
from karty.text.sections import Paragraph, Section
from karty.text.words import Words


def explain(game: GameDefinition, rules: HouseRules, words: Words) -> list[Section]:
    """Return sections of text that explain these rules in full.

    The first section has the game's title as its heading, and gives the number of players and the
    aim.

    >>> from karty.catalogue import game_named
    >>> game = game_named("prsi")
    >>> sections = explain(game, game.rules, Words("en"))
    >>> sections[0].heading, sections[3].paragraphs[0]
    ('Prší', Paragraph(text='A 7: the next player draws 2 cards.', cards=('7H', '7D', '7C', '7S')))
    """
    aim, *others = game.explain(rules, words)
    seats = words.say("common.seats", fewest=game.seats[0], most=game.seats[-1])
    return [Section(game.title, (Paragraph(seats), *aim.paragraphs)), *others]
