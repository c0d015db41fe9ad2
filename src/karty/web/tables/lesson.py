"""The guided first game: a real game of Makao, whose deal and moves are arranged."""

from collections.abc import Sequence
from typing import Any

from karty.core.match import Match
from karty.text.words import Words
from karty.web.limits import RefusalError
from karty.web.tables.protocol import Json

GAME = "makao"
_CARDS = "9H 2D JD 8C 8D  9S 2S 8H QS 10C  7H  6D 5C 7C 10H 5H"
"""The learner's hand, the bot's, the first card, and the top of the stock."""
_TURNS = (
    ("fit", "9H"),
    ("same_rank", "9S"),
    ("draw", "pass"),
    ("drawn", "2S"),
    ("penalty", "2D"),
    ("passed_on", "pass"),
    ("demand", "JD ask:8"),
    ("demanded", "8H"),
    ("call", "8C 8D makao:0"),
    ("called", "QS"),
    ("last", "6D"),
)
"""The code of what the guide says during each turn, and the turn's move. The learner begins."""


class ArrangedShuffler:
    def shuffle(self, cards: list[Any], /) -> None:
        order = {name: place for place, name in enumerate(_CARDS.split())}
        cards.sort(key=lambda card: order.get(str(card), len(order)))


def move_due(match: Match) -> list[str]:
    return _TURNS[match.outcome().turns][1].split()


def guided(play: Json, match: Match, words: Words) -> Json:
    """What the page is told of the game, with the guide's words and only its move on offer."""
    if match.is_over:
        return play | {"guide": {"text": words.say("web.lesson.end"), "move": []}}
    move = move_due(match) if play["question"] else []
    text = words.say(f"web.lesson.{_TURNS[match.outcome().turns][0]}")
    legal = [action for action in play["legal"] if action in move]
    return play | {"legal": legal, "guide": {"text": text, "move": move}}


def check_beginning(match: Match, actions: Sequence[str]) -> None:
    if not set(actions) <= set(move_due(match)):
        raise RefusalError("off_lesson")


def check_move(match: Match, actions: Sequence[str]) -> None:
    check_beginning(match, actions)
    if missing := set(move_due(match)) - set(actions):
        raise RefusalError("lesson_call" if missing == {"makao:0"} else "off_lesson")
