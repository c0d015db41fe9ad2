"""This module finds what karty wrote in a worksheet's comment before, so that it is replaced."""

import re
from functools import cache
from string import Formatter

from karty.text.catalogues import LANGUAGES, catalogue

_OF_EARLIER_RELEASES = r"A rate of [\d.]+% in .*?\)\.( The rate is too near.*?\.)?"
_FIGURE = r"[\d.,\s]+"
_AFTER_THE_MESSAGE = {
    "feedback.game.result": rf" \({_FIGURE}%\)\.",
    "feedback.round.result": rf" \({_FIGURE}%\)\.",
    "feedback.comment.in_doubt": "",
    "feedback.comment.unplayed": "",
    "exercise.score": "",
}
"""The code of each message that a comment may hold, with a pattern for what follows it."""


def without_own_sentences(comment: str) -> str:
    """Return the comment without the sentences that karty put there, in any language."""
    return _own_sentences().sub("", comment)


@cache
def _own_sentences() -> re.Pattern[str]:
    """Return a pattern that matches any sentence that karty writes into a comment."""
    patterns = [_OF_EARLIER_RELEASES]
    for language in LANGUAGES:
        for code, rest in _AFTER_THE_MESSAGE.items():
            entry = catalogue(language, code.partition(".")[0])[code]
            templates = [entry] if isinstance(entry, str) else entry.values()
            patterns += [_pattern_of(template) + rest for template in templates]
    return re.compile("|".join(patterns))


def _pattern_of(template: str) -> str:
    """Return a pattern for a message. Its blank `why` holds any text, and the others a figure."""
    return "".join(
        re.escape(text) + (".+?" if blank == "why" else _FIGURE if blank else "")
        for text, blank, _, _ in Formatter().parse(template)
    )
