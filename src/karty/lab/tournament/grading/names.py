"""Comparing people's names, whatever their case, accents and order."""

import re
from functools import lru_cache

from karty.core.notation import without_accents


@lru_cache(maxsize=2**14)
def words_of(name: str) -> tuple[str, ...]:
    """Return the same words for `Łucja Żak`, `lucja_zak` and `Łucja Żak#2`."""
    return tuple(re.findall(r"[^\W_]+", without_accents(re.sub(r"#\d+$", "", name).casefold())))


def is_same_name(written: str, listed: str) -> bool:
    """Whether a name on some work is that on the roster. Its words may be run together.

    >>> [is_same_name(each, "Żak, Łucja") for each in ("lucja_zak", "zaklucja", "Łucja")]
    [True, True, False]
    """
    words = words_of(written)
    if len(words) == 1:
        return words[0] in _run_together(listed)
    return bool(words) and sorted(words) == sorted(words_of(listed))


def is_part_or_whole(one: str, other: str) -> bool:
    """Whether one name has all the words of the other, as with a middle name or a remark."""
    shorter, longer = sorted((set(words_of(one)), set(words_of(other))), key=len)
    return bool(shorter) and shorter <= longer


def have_a_word_in_common(one: str, other: str) -> bool:
    return not set(words_of(one)).isdisjoint(words_of(other))


def search_words(listed: str) -> set[str]:
    """Return the words of which any name that resembles this one has at least one."""
    return {*words_of(listed), *_run_together(listed)}


@lru_cache(maxsize=2**14)
def _run_together(name: str) -> set[str]:
    """Canvas joins the words of a name, and may drop the letters that have accents."""
    spellings = words_of(name), words_of(name.encode("ascii", "ignore").decode())
    return {"".join(each[at:] + each[:at]) for each in spellings for at in range(len(each))}
