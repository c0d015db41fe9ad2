"""This module writes numbers, percentages and durations as each language writes them."""

from karty.text.words import Words


def number(value: float, words: Words, spec: str = ",") -> str:
    """Format a number by Python's format `spec`, with the language's own separators.

    >>> number(12345.5, Words("en")), number(0.683, Words("pl"), ".1%"), number(2400, Words("pl"))
    ('12,345.5', '68,3%', '2400')
    """
    text = format(value, spec)
    if words.say("common.decimal_mark") == ".":
        return text
    # Polish groups digits with spaces, but not in a number of only four digits.
    return text.replace(",", "\N{NO-BREAK SPACE}" * (abs(value) >= 10_000)).replace(".", ",")


def percent(rate: float, words: Words) -> str:
    """Format a rate as a percentage with one decimal place, as in "68.3%"."""
    return number(rate, words, ".1%")


def duration(seconds: float, words: Words) -> str:
    """Format a time in microseconds, milliseconds or seconds, whichever suits its size."""
    if seconds < 0.001:
        return f"{seconds * 1e6:.0f} µs"
    if seconds < 0.9995:
        return f"{number(seconds * 1000, words, '.3g')} ms"
    return f"{number(seconds, words, '.1f')} s"
