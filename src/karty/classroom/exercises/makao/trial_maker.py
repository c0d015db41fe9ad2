"""This module holds what the makers of the trials of the deck, the cards and the player share."""

from collections.abc import Sequence
from typing import Any

from karty.classroom.exercises.makao.reference import Reference
from karty.classroom.exercises.makao.rule_book import RuleBook
from karty.classroom.exercises.makao.trials import CodeTrial
from karty.makao import Rules
from karty.makao.cards.pack import pack_for


class TrialMaker:
    """A `TrialMaker` makes trials that have one right answer, which karty's own classes give."""

    def __init__(self, rules: Rules, book: RuleBook) -> None:
        """Prepare trials under these rules, which `book` puts into words."""
        self._rules, self._book, self._faces = rules, book, pack_for(rules).faces
        self._evaluator = Reference(rules).evaluator()
        self._some = [str(card) for card in self._faces[5::5]]
        """A few cards that differ in rank, and from their neighbours in suit."""

    def _trial(
        self, code: str, *values: object, labels: Sequence[str] = (), **details: Any
    ) -> CodeTrial:
        """Return a trial of this code and these values, with the right results worked out.

        If `labels` are given, they are the results, and `code` has only the statements.
        """
        code = f"{code}; {', '.join(labels)}" if labels else code
        return CodeTrial(code, values, self._evaluator.results(code, values), labels, **details)
