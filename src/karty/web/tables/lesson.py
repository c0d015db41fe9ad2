"""This module scripts the guided first game: a real game of Makao with a fixed deal and moves."""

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
"""For each turn, the code of the guide's text and the move to make. The learner begins."""


class ArrangedShuffler:
    """An `ArrangedShuffler` stacks the deck for the guided game instead of shuffling it."""

    def shuffle(self, cards: list[Any], /) -> None:
        """Put the guided game's cards first, in their scripted order."""
        order = {name: place for place, name in enumerate(_CARDS.split())}
        cards.sort(key=lambda card: order.get(str(card), len(order)))


def scripted_move(match: Match) -> list[str]:
    """Return the actions that the guided game prescribes for the current turn."""
    return _TURNS[match.outcome().turns][1].split()


def with_guide(play: Json, match: Match, words: Words) -> Json:
    """Return the state `play` with the guide's text, and with only the scripted move on offer."""
    if match.is_over:
        return play | {"guide": {"text": words.say("web.lesson.end"), "move": []}}
    move = scripted_move(match) if play["question"] else []
    text = words.say(f"web.lesson.{_TURNS[match.outcome().turns][0]}")
    legal = [action for action in play["legal"] if action in move]
    return play | {"legal": legal, "guide": {"text": text, "move": move}}


def check_beginning(match: Match, actions: Sequence[str]) -> None:
    """Refuse the beginning of a move if it has an action that is not in the scripted move."""
    if not set(actions) <= set(scripted_move(match)):
        raise RefusalError("off_lesson")


def check_move(match: Match, actions: Sequence[str]) -> None:
    """Refuse a whole move unless it has exactly the actions of the scripted move."""
    check_beginning(match, actions)
    if missing := set(scripted_move(match)) - set(actions):
        raise RefusalError("lesson_call" if missing == {"makao:0"} else "off_lesson")
