"""This module decodes a CSV file that a spreadsheet saved in its system's code page.

Such a file does not say which code page it is in, and a wrong one changes the letters of names.
"""

from karty.core.errors import InputError

_WINDOWS_PAGES = tuple(f"cp{number}" for number in range(1250, 1258))
_OTHER_PAGES = (
    *("iso8859-2", "cp852", "cp850", "koi8-r", "mac-roman", "mac-latin2"),
    *("cp874", "cp932", "cp949", "gb18030", "big5hkscs"),
)
"""A short list of names is not enough to tell these apart, so a file in one of them is refused."""
_CLEAR_LEAD = 0.85
"""The likeliest reading is taken only if the next has at most this share of its confidence."""
_PUNCTUATION = "\xa0–—‘’„“”«»…"


def decode_roster(data: bytes, path: object) -> str:
    """Return the text of the roster at `path`, or raise `InputError` if it is unsure.

    A reading in one of Windows' code pages must lead the others clearly, and no other page's
    reading may be likelier.
    """
    readings = _readings(data, _WINDOWS_PAGES)
    if readings:
        text = max(readings, key=readings.__getitem__)
        rivals = {each: share / _CLEAR_LEAD for each, share in readings.items()}
        rivals = _readings(data, _OTHER_PAGES) | rivals
        if all(share <= readings[text] for each, share in rivals.items() if each != text):
            return text
    raise InputError(
        f"The roster {path} is not in Unicode, and its encoding cannot be told, so its names "
        'could get the wrong letters. Save it as "CSV UTF-8" or as .xlsx.'
    )


def _readings(data: bytes, pages: tuple[str, ...]) -> dict[str, float]:
    """Return chardet's confidence in each text that these code pages give.

    A text with symbols, such as `Pawe³` for `Paweł`, is left out.
    """
    import chardet  # This library is slow to import, and most rosters are in Unicode.

    guesses = chardet.detect_all(
        data, True, include_encodings=pages, no_match_encoding=pages[0], max_bytes=len(data)
    )
    found: dict[str, float] = {}
    for guess in guesses:
        text = data.decode(guess["encoding"] or "ascii", "replace")
        if all(each.isascii() or each.isalpha() or each in _PUNCTUATION for each in set(text)):
            found.setdefault(text, guess["confidence"])
    return found
