"""Looking up decisions."""

import unicodedata

from .view import Screened


def fold(text: str) -> str:
    """Text without case or accents."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def remarks_on(screened: Screened) -> str:
    """What people wrote about a document, folded."""
    entries = screened.standing.entries
    return fold(" ".join(f"{entry.note} {entry.exclusion_reason}" for entry in entries))
