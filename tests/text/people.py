"""A screen at which a scripted person sits."""

from karty.text.words import Words


class ScriptedScreen:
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
