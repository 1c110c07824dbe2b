"""Mending what only the positions of single characters can tell. Few lines need it."""

import re
import unicodedata
from collections.abc import Callable

Span = Callable[[int], tuple[float, float]]  # the left and right edge of the character at an index

_COMBINING = dict(
    zip("´`¨ˆ˜ˇ¸˚˘", "\u0301\u0300\u0308\u0302\u0303\u030c\u0327\u030a\u0306", strict=True)
)
_ACCENT = re.compile(f"[{''.join(_COMBINING)}]")
_ALEF_LAM = re.compile("[اأإآ]ل")
_WORD_GAP = 0.12  # of the size of type


def needs_mending(text: str) -> bool:
    return any(mark in text for mark in (*_COMBINING, "ل"))


def mended(text: str, span: Span, size: float) -> str:
    def in_spoken_order(pair: re.Match[str]) -> str:
        """PDFium reverses right-to-left text, and with it the two letters of one ligature."""
        return pair[0][::-1] if span(pair.start()) == span(pair.start() + 1) else pair[0]

    text = _ALEF_LAM.sub(in_spoken_order, text)
    return _with_accents_attached(text, span, size) if _ACCENT.search(text) else text


def _with_accents_attached(text: str, span: Span, size: float) -> str:
    """TeX draws an accent apart from its letter, and PDFium may put it anywhere in the line."""
    spans = {index: span(index) for index, character in enumerate(text) if not character.isspace()}
    letters = [index for index in spans if text[index].isalpha() and text[index] not in _COMBINING]
    characters = list(text)
    for accent in _ACCENT.finditer(text):
        centre = sum(spans[accent.start()]) / 2
        under = next((i for i in letters if spans[i][0] <= centre <= spans[i][1]), None)
        if under is not None:
            letter = characters[under].replace("ı", "i")
            characters[under] = unicodedata.normalize("NFC", letter + _COMBINING[accent[0]])
            characters[accent.start()] = ""
            _respace(characters, spans, accent.start(), size)
    return "".join(characters)


def _respace(
    characters: list[str], spans: dict[int, tuple[float, float]], at: int, size: float
) -> None:
    """Leaves a space where an accent stood only if its neighbours are apart."""
    before = max((index for index in spans if index < at and characters[index]), default=None)
    after = min((index for index in spans if index > at and characters[index]), default=None)
    if before is not None and after is not None:
        characters[before + 1 : after] = [""] * (after - before - 1)
        characters[at] = " " if spans[after][0] - spans[before][1] > _WORD_GAP * size else ""
