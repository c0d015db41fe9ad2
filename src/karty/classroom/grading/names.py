"""This module compares people's names, whatever their case, accents and word order."""

import re
from functools import lru_cache
from itertools import product

from karty.core.notation import without_accents


@lru_cache(maxsize=2**14)
def words_of(name: str) -> tuple[str, ...]:
    """Split a name into lower-case words without accents.

    `Łucja Żak`, `lucja_zak` and `Łucja Żak#2` all give the same words.
    """
    return tuple(re.findall(r"[^\W_]+", without_accents(re.sub(r"#\d+$", "", name).casefold())))


def is_same_name(written: str, listed: str) -> bool:
    """Return whether the name `written` on some work is the one `listed` on the roster.

    The written name may have its words in another order, or run together.

    >>> [is_same_name(each, "Żak, Łucja") for each in ("lucja_zak", "zaklucja", "Łucja")]
    [True, True, False]
    """
    words = words_of(written)
    if len(words) == 1:
        return words[0] in _run_together(listed)
    pairs = product(_spellings(written), _spellings(listed))
    return bool(words) and any(sorted(one) == sorted(other) for one, other in pairs)


def is_part_or_whole(one: str, other: str) -> bool:
    """Return whether one name has all the other's words, as when it adds a middle name."""
    pairs = product(map(set, _spellings(one)), map(set, _spellings(other)))
    return any(ours and theirs and (ours <= theirs or theirs <= ours) for ours, theirs in pairs)


def have_a_word_in_common(one: str, other: str) -> bool:
    """Return whether two people's names share a word, ignoring case and accents."""
    return not set(words_of(one)).isdisjoint(words_of(other))


def search_words(listed: str) -> set[str]:
    """Return the words to index a roster's name by. Any similar name has at least one of them."""
    return _run_together(listed).union(*_spellings(listed))


def _spellings(name: str) -> set[tuple[str, ...]]:
    """Return a name's words in two forms: with each apostrophe as a gap, and with it dropped.

    Moodle drops the apostrophe of O'Brien from a folder's name, and other platforms make it a gap.
    """
    return {words_of(name), words_of(re.sub("['’`]", "", name))}


@lru_cache(maxsize=2**14)
def _run_together(name: str) -> set[str]:
    """Return the ways to write a name as one word, starting from each of its words.

    Canvas joins the words of a name, and may drop the letters that have accents.
    """
    spellings = words_of(name), words_of(name.encode("ascii", "ignore").decode())
    return {"".join(each[at:] + each[:at]) for each in spellings for at in range(len(each))}
