"""What the page is told once: its words, and the games with the options that make their forms."""

from functools import cache

from karty.catalogue import GAMES
from karty.core.definition import GameDefinition
from karty.core.options import Option, Value, value_text
from karty.text.catalogues import catalogue
from karty.text.words import Words
from karty.web.limits import LONGEST_NAME, MOST_ROUNDS, MOST_SEATS
from karty.web.tables.protocol import Json
from karty.web.tables.screens import SCREENS


@cache
def catalogue_for(words: Words) -> Json:
    return {
        "words": catalogue(words.language, "web"),
        "games": [_game(game, words) for game in GAMES if game.area in SCREENS],
        "longest_name": LONGEST_NAME,
    }


def _game(game: GameDefinition, words: Words) -> Json:
    return {
        "name": game.name,
        "area": game.area,
        "seats": (game.seats[0], min(game.seats[-1], MOST_SEATS)),
        "most_rounds": MOST_ROUNDS if game.unit == "round" else None,
        "options": [_option(game, option, words) for option in game.rules.options()],
    }


def _option(game: GameDefinition, option: Option, words: Words) -> Json:
    """An option or a value that has no short label yet goes by its name."""
    labels = catalogue(words.language, "web")

    def value_label(value: Value) -> object:
        text = value_text(value)
        usual = labels.get(f"web.value.{text}", text)
        return labels.get(f"web.{game.area}.value.{option.name}.{text}", usual)

    bounds = option.bounds
    if bounds and (ceiling := SCREENS[game.area].ceilings.get(option.name)):
        bounds = (bounds[0], ceiling)
    return {
        "name": option.name,
        "label": labels.get(f"web.{game.area}.label.{option.name}", option.name),
        "description": words.option(game.area, option),
        "default": getattr(game.rules, option.name),
        "choices": [{"value": value, "label": value_label(value)} for value in option.choices],
        "bounds": bounds,
    }
