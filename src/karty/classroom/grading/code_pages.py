"""This module decodes a CSV file that a spreadsheet saved in its system's code page.

Such a file does not say which code page it is in, and a wrong one changes the letters of names.
"""

import re

from karty.core.errors import InputError

_WINDOWS_PAGES = tuple(f"cp{number}" for number in range(1250, 1258))
_OTHER_PAGES = (
    *("iso8859-2", "cp852", "cp850", "koi8-r", "mac-roman", "mac-latin2"),
    *("cp874", "cp932", "cp949", "gb18030", "big5hkscs"),
)
"""A short list of names is not enough to tell these apart, so a file in one of them is refused."""
_CLEAR_LEAD = 0.85
"""The likeliest reading is taken only if the next has at most this share of its confidence."""
_CELL_ENDS = re.compile(rb'[\r\n\t,;"]+')
_PUNCTUATION = "\xa0–—‘’„“”«»…"


def decode_roster(data: bytes, path: object) -> str:
    """Return the text of the roster at `path`, or raise `InputError` if it is unsure.

    The cells with accents must point clearly to one of Windows' code pages, since English headings
    and ids would drown them. The whole file must point to the same one.
    """
    cells = b" ".join(cell for cell in _CELL_ENDS.split(data) if not cell.isascii())
    readings, as_a_whole = (_readings(data, sample, _WINDOWS_PAGES) for sample in (cells, data))
    if readings and (text := next(iter(readings))) == next(iter(as_a_whole), None):
        rivals = {each: confidence / _CLEAR_LEAD for each, confidence in readings.items()}
        rivals = _readings(data, cells, _OTHER_PAGES) | rivals
        if all(score <= readings[text] for each, score in rivals.items() if each != text):
            return text
    raise InputError(
        f"The roster {path} is not in Unicode, and its encoding cannot be told, so its names "
        'could get the wrong letters. Save it as "CSV UTF-8" or as .xlsx.'
    )


def _readings(data: bytes, sample: bytes, pages: tuple[str, ...]) -> dict[str, float]:
    """Return each text that these code pages make of `data`, with chardet's confidence, best first.

    chardet judges by `sample`. A text with symbols, such as `Pawe³` for `Paweł`, is left out.
    """
    import chardet  # This library is slow to import, and most rosters are in Unicode.

    guesses = chardet.detect_all(sample, True, include_encodings=pages, no_match_encoding=pages[0])
    found: dict[str, float] = {}
    for guess in guesses:
        text = data.decode(guess["encoding"] or "ascii", "replace")
        if all(each.isascii() or each.isalpha() or each in _PUNCTUATION for each in set(text)):
            found.setdefault(text, guess["confidence"])
    return found
