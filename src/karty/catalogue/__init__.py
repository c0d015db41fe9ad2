"""The one list of games. A further game is one package and one line here."""

from collections.abc import Mapping

from karty.catalogue.definition import GameDefinition
from karty.catalogue.makao import Makao
from karty.catalogue.twentyone import TwentyOne
from karty.core.errors import InputError, quoted, unknown
from karty.core.options import HouseRules
from karty.makao.rules import CRAZY_EIGHTS, MAU_MAU, PRSI
from karty.twentyone.rules import BLACKJACK, OCZKO

GAMES: tuple[GameDefinition, ...] = (
    Makao(),
    TwentyOne("oczko", OCZKO),
    TwentyOne("blackjack", BLACKJACK),
    Makao("crazy-eights", CRAZY_EIGHTS),
    Makao("mau-mau", MAU_MAU, seats=range(2, 5)),
    Makao("prsi", PRSI, seats=range(2, 6)),
)


def game_named(name: str) -> GameDefinition:
    by_name = {game.name: game for game in GAMES}
    if game := by_name.get(str(name).strip().lower()):
        return game
    raise unknown("game", name, by_name)


def rules_for(game: GameDefinition, rules: object) -> HouseRules:
    """The rules that a Python caller gave: the game's `Rules`, changed options, or None."""
    if isinstance(rules, type(game.rules)):
        return rules
    if rules is None or isinstance(rules, Mapping):
        return game.rules.changed(rules or {})
    raise InputError(
        f"The rules of {game.name} are a karty.{game.area}.Rules or a dict, not {quoted(rules)}."
    )
