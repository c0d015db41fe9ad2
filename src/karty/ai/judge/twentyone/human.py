"""A person at the twenty-one table, who may ask for hints."""

from karty.ai.judge.twentyone.judge import analyse
from karty.twentyone.keyboard import KeyboardPlayer


class HumanPlayer(KeyboardPlayer):
    """A person at the keyboard.

    The person answers by plain `input`, or through the `screen` that is given, and may type `hint`.
    """

    adviser = staticmethod(analyse)
