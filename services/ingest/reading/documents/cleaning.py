"""Undoing what typesetting does to characters."""

import re
import unicodedata

# Ligatures, and the positional forms of Arabic and Hebrew letters.
_PRESENTATION = "\ufb00-\ufdff\ufe70-\ufefc"
# Controls, soft hyphens, zero-width spaces, marks of direction, and what is no character.
_INVISIBLE = (
    "\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff\ufffe\uffff"
)
_SPACES = "\t\x0b\x0c\r\xa0\u2000-\u200a\u2028\u2029\u202f"
_SYMBOL_BULLETS = "\uf0b7\uf0a7\uf0d8\uf076"  # where Word's symbol fonts keep their bullets

_ODD = re.compile(f"[{_PRESENTATION}{_INVISIBLE}{_SPACES}{_SYMBOL_BULLETS}\ud800-\udfff]")
_REPLACEMENTS = [
    (re.compile(f"[{_INVISIBLE}]"), ""),
    (re.compile(f"[{_SPACES}]"), " "),
    (re.compile(f"[{_SYMBOL_BULLETS}]"), "•"),
]
_PRESENTATION_FORMS = re.compile(f"[{_PRESENTATION}]+")
_SPACE_RUN = re.compile("  +")
_LINE_BREAKS = re.compile(r" ?\n\s*")


def clean(text: str) -> str:
    """The text in NFC, with plain letters and single spaces."""
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", _plain(text) if _ODD.search(text) else text)
    return _SPACE_RUN.sub(" ", text) if "  " in text else text


def _plain(text: str) -> str:
    # Joins surrogate pairs, and drops a lone half, which could not be stored.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
    text = _PRESENTATION_FORMS.sub(lambda run: unicodedata.normalize("NFKC", run[0]), text)
    for pattern, replacement in _REPLACEMENTS:
        text = pattern.sub(replacement, text)
    return text


def clean_paragraph(text: str) -> str:
    return _LINE_BREAKS.sub("\n", clean(text)).strip()
