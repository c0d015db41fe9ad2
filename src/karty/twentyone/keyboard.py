"""A person at the twenty-one table."""

import re
from collections.abc import Callable, Sequence

from karty.core.match import Estimate
from karty.text.dialogue import (
    NO,
    YES,
    Dialogue,
    PlainScreen,
    Screen,
    hint_text,
    sentences,
)
from karty.text.words import Words, refusal
from karty.twentyone.explanation import twentyone_help
from karty.twentyone.player import Player
from karty.twentyone.rules import TWENTY_ONE
from karty.twentyone.view import View

_TAKE = re.compile(
    r"(?:i )?(?:take|draw|hit|twist|biore|dobierz|dobieram|ciagne|daj|poprosze|jeszcze)"
    r"(?: me| a card| one| karte| jedna)?|\+|kart[ae]|card"
)
_STAND = re.compile(
    r"(?:i )?(?:s|stand|stay|stick|stop|p|pass?|pasuje|zostan|zostaje|czekam|dosc|wystarczy)|-"
)


class KeyboardPlayer(Player):
    """A person at the keyboard.

    It asks by plain `input`, or through the `screen` that it is given.
    """

    adviser: Callable[[View], Sequence[Estimate]] | None = None
    """The function that ranks the moves for a hint. `karty.twentyone.HumanPlayer` has one."""
    _screen: Screen | None = None

    def __init__(self, screen: Screen | None = None) -> None:
        self._screen = screen

    def wants_card(self, view: View) -> bool:
        screen = self._screen or _PlainTwentyOneScreen()
        # Enter alone takes a card only while that can do no harm.
        is_safe = view.total + max(card.pips for card in view.unseen) <= TWENTY_ONE

        def read(answer: str) -> bool:
            if answer in YES or _TAKE.fullmatch(answer) or (is_safe and not answer):
                return True
            if answer in NO or _STAND.fullmatch(answer):
                return False
            raise refusal("twentyone.typed.yes_or_no")

        screen.show(view)
        advise = self.adviser
        dialogue = Dialogue(
            screen,
            help=lambda: twentyone_help(view.rules, screen.words),
            hint=(lambda: hint_text(screen.words, "twentyone", advise(view))) if advise else None,
        )
        prompt = "twentyone.prompt.safe" if is_safe else "twentyone.prompt.card"
        return dialogue.ask(screen.words.say(prompt), read)


def hand_in_words(view: View, words: Words) -> list[str]:
    """The seat's cards and total, and the best total that it has seen."""
    cards = " ".join(map(str, view.hand))
    code = "twentyone.table.hand" if view.hand else "twentyone.table.no_cards"
    told = [words.say(code, cards=cards, total=view.total)]
    if view.best_so_far:
        told.append(words.say("twentyone.table.best", total=view.best_so_far))
    return told


class _PlainTwentyOneScreen(PlainScreen):
    def show(self, view: View) -> None:
        self.tell(sentences(hand_in_words(view, self.words)))
