"""This module provides a screen that stands in for a person in tests."""

from karty.text.words import Words


class ScriptedScreen:
    """A `ScriptedScreen` answers prompts from a fixed list, and records all that it is shown."""

    def __init__(self, *answers, language="en"):
        self.words = Words(language)
        self.answers = list(answers)
        self.views, self.told, self.prompts = [], [], []

    def show(self, view):
        self.views.append(view)

    def tell(self, text):
        self.told.append(text)

    def ask(self, prompt):
        self.prompts.append(prompt)
        if not self.answers:
            raise EOFError
        return self.answers.pop(0)
