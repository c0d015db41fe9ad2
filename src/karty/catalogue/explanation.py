"""The rules of any game in words, for `karty rules --explain` and the browser."""

from karty.catalogue.definition import GameDefinition
from karty.core.options import HouseRules
from karty.text.sections import Paragraph, Section
from karty.text.words import Words


def explain(game: GameDefinition, rules: HouseRules, words: Words) -> list[Section]:
    """The whole of the rules in force. The first section is headed by the game's title.

    >>> from karty.catalogue import game_named
    >>> game = game_named("prsi")
    >>> sections = explain(game, game.rules, Words("en"))
    >>> sections[0].heading, sections[3].paragraphs[0]
    ('Prší', Paragraph(text='A 7: the next player draws 2 cards.', cards=('7H', '7D', '7C', '7S')))
    """
    aim, *others = game.explain(rules, words)
    seats = words.say("common.seats", fewest=game.seats[0], most=game.seats[-1])
    return [Section(game.title, (Paragraph(seats), *aim.paragraphs)), *others]
