"""Records for the viewer."""

from karty.catalogue import game_named
from karty.lab.records import Record
from tests.web.serving import Stacked


def recorded(game, cards, actions, players=("Ala", "Ola"), rules=None, **details):
    definition = game_named(game)
    rules = definition.rules.changed(rules or {})
    match = definition.start(rules, len(players), Stacked(cards), details.get("rounds", 1))
    for action in actions.split():
        match.apply(action)
    return Record.of(definition, rules, players, match, **details).text()


def blunder(**details):
    """Ala could go out at once, but passes; and Ola goes out."""
    return recorded("makao", "7H 7S 7D 2C", "pass 7S", rules={"hand_size": 1}, **details)
