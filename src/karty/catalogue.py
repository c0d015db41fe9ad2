"""The one list of games. A further game is one package and one line here."""

from karty.core.definition import GameDefinition
from karty.core.errors import unknown
from karty.makao.definition import Makao
from karty.twentyone.definition import TwentyOne
from karty.twentyone.rules import BLACKJACK, OCZKO

GAMES: tuple[GameDefinition, ...] = (
    Makao(),
    TwentyOne("oczko", OCZKO),
    TwentyOne("blackjack", BLACKJACK),
)


def game_named(name: str) -> GameDefinition:
    by_name = {game.name: game for game in GAMES}
    if game := by_name.get(str(name).strip().lower()):
        return game
    raise unknown("game", name, by_name)
