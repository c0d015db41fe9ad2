"""This module supplies the data for the page's forms: texts, games, options and rulebooks."""

from functools import cache, lru_cache
from typing import get_args

from karty.catalogue import GAMES, game_named
from karty.catalogue.definition import GameDefinition
from karty.catalogue.explanation import explain, is_changed
from karty.core.options import HouseRules
from karty.text.catalogues import catalogue
from karty.text.sections import OptionInForce
from karty.text.words import Words
from karty.web.limits import LONGEST_NAME, MOST_ROUNDS, MOST_SUMMARIES, ServerLimits
from karty.web.own_bots import OwnBots
from karty.web.tables.bots.levels import levels_for
from karty.web.tables.house_rules import changed_rules
from karty.web.tables.protocol import Json, RulesQuestion, Seconds
from karty.web.tables.screens import SCREENS
from karty.web.tables.seating import USUAL_ROUNDS, most_seats_at


@cache
def catalogue_for(words: Words, limits: ServerLimits, own_bots: OwnBots) -> Json:
    """Return what the page needs at its start: its texts, the games on offer and the limits."""
    return {
        "words": catalogue(words.language, "web"),
        "games": [_describe_game(game, own_bots) for game in GAMES if game.area in SCREENS],
        "clocks": get_args(Seconds),
        "longest_name": LONGEST_NAME,
        "most_tables": MOST_SUMMARIES,
        "record_bytes": limits.record_bytes,
    }


def rulebook_for(question: RulesQuestion, words: Words) -> Json:
    """Apply the question's changes to its rules, and return the result with its explanation."""
    game = game_named(question.game)
    rules = game.rules.changed(question.rules)
    if question.changes or question.card:
        rules = changed_rules(game, rules, question.changes, question.card)
    return _rulebook(game.name, rules, words)


@lru_cache(maxsize=64)
def _rulebook(name: str, rules: HouseRules, words: Words) -> Json:
    """Return the rules of the game `name` as values, rows of a form, prose and card functions."""
    game = game_named(name)
    screen = SCREENS[game.area]
    explained = explain(game, rules, words, most_seats_at(game))
    sections = [
        {"heading": section.heading, "paragraphs": [each._asdict() for each in section.paragraphs]}
        for section in [*explained, screen.instructions(rules, words)]
    ]
    in_force = game.options_in_force(rules, words)
    return {
        "rules": rules.as_dict(),
        "options": [_describe_option(game, rules, each) for each in in_force],
        "sections": sections,
        "functions": screen.functions(rules, words),
    }


def _describe_game(game: GameDefinition, own_bots: OwnBots) -> Json:
    """Describe a game for the page's form: its seats, bots, rounds and usual rules."""
    return {
        "name": game.name,
        "title": game.title,
        "area": game.area,
        "seats": (game.seats[0], most_seats_at(game)),
        "levels": levels_for(game, own_bots),
        "rounds": {"usual": USUAL_ROUNDS, "most": MOST_ROUNDS} if game.unit == "round" else None,
        "rules": game.rules.as_dict(),
    }


def _describe_option(game: GameDefinition, rules: HouseRules, in_force: OptionInForce) -> Json:
    """Describe a house rule in force, for its row in the form and its line in the summary."""
    name, bounds = in_force.name, in_force.bounds
    if bounds and (ceiling := SCREENS[game.area].ceilings.get(name)):
        bounds = (bounds[0], ceiling)
    # Setting one option can reset another. The form sends that one too, so that it stays.
    others = rules.read_options([(name, in_force.value)]).keys() - {name}
    return {
        "name": name,
        "label": in_force.label,
        "description": in_force.text,
        "value": in_force.value,
        "changed": is_changed(game, rules, in_force),
        "choices": [{"value": value, "label": label} for value, label in in_force.choices.items()],
        "bounds": bounds,
        "keeps": {other: getattr(rules, other) for other in others},
    }
