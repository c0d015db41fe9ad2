"""This module lets a person play Makao at the keyboard and ask for hints."""

from karty.ai.judge.makao.judge import MakaoJudge
from karty.makao.console.keyboard import KeyboardStrategy


class Human(KeyboardStrategy):
    """A person at the keyboard.

    The person answers by plain `input`, or through the `screen` that is given, and may type `hint`.
    """

    adviser = MakaoJudge().hint
