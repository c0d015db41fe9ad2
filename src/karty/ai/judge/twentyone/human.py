"""This module defines the player through which a person plays twenty-one and asks for hints."""

from karty.ai.judge.twentyone.judge import TwentyOneJudge
from karty.twentyone.keyboard import KeyboardPlayer


class HumanPlayer(KeyboardPlayer):
    """A person at the keyboard.

    This player asks the person through the `screen` that it is given, or else with the built-in
    `input`. The person may type `hint` for advice.
    """

    adviser = TwentyOneJudge().hint
