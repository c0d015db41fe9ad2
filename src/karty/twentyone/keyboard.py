"""This module lets a person play twenty-one by typing answers."""

import re
from collections.abc import Callable

from karty.core.match import Hint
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
"""The English and Polish phrases that mean "take a card"."""
_STAND = re.compile(
    r"(?:i )?(?:s|stand|stay|stick|stop|p|pass?|pasuje|zostan|zostaje|czekam|dosc|wystarczy)|-"
)
"""The English and Polish phrases that mean "stand"."""


class KeyboardPlayer(Player):
    """A `KeyboardPlayer` asks a person at the keyboard for each decision.

    It asks through the `screen` that it is given, or else with the built-in `input`.
    """

    adviser: Callable[[View], Hint] | None = None
    """The function that works out a hint. `karty.twentyone.HumanPlayer` sets one."""
    _screen: Screen | None = None

    def __init__(self, screen: Screen | None = None) -> None:
        """Set up a person's seat that talks through `screen`, or else by `print` and `input`."""
        self._screen = screen

    def wants_card(self, view: View) -> bool:
        """Show the view to the person, and ask whether they want another card."""
        screen = self._screen or _PlainTwentyOneScreen()
        # Pressing Enter alone takes a card, but only while no unseen card could bust the hand.
        is_safe = view.total + max(card.pips for card in view.unseen) <= TWENTY_ONE

        def read(answer: str) -> bool:
            """Return True for a typed "take" and False for "stand", and refuse anything else."""
            if answer in YES or _TAKE.fullmatch(answer) or (is_safe and not answer):
                return True
            if answer in NO or _STAND.fullmatch(answer):
                return False
            raise refusal("twentyone.typed.yes_or_no")

        screen.show(view)
        advise, heading = self.adviser, "twentyone.hint.heading"
        dialogue = Dialogue(
            screen,
            help=lambda: twentyone_help(view.rules, screen.words),
            hint=(lambda: hint_text(screen.words, heading, advise(view))) if advise else None,
        )
        prompt = "twentyone.prompt.safe" if is_safe else "twentyone.prompt.card"
        return dialogue.ask(screen.words.say(prompt), read)


def hand_in_words(view: View, words: Words) -> list[str]:
    """Return sentences that give the seat's cards, its total and the best earlier total, if any."""
    cards = " ".join(map(str, view.hand))
    code = "twentyone.table.hand" if view.hand else "twentyone.table.no_cards"
    lines = [words.say(code, cards=cards, total=view.total)]
    if view.best_so_far:
        lines.append(words.say("twentyone.table.best", total=view.best_so_far))
    return lines


class _PlainTwentyOneScreen(PlainScreen):
    """This screen prints the seat's hand as plain text. It is used when no other is given."""

    def show(self, view: View) -> None:
        """Print the seat's cards, its total and the best earlier total, if there is one."""
        self.tell(sentences(hand_in_words(view, self.words)))
