"""Abbreviations that a document defines for itself: `the Protoaurignacian (PA)`."""

import re
from collections.abc import Iterator, Sequence

from .entity import Match, Span

_DEFINITION = re.compile(r" \(([A-Z]{2,5})\)")


def definitions(text: str, spans: Sequence[Span]) -> dict[str, Span]:
    """Each abbreviation, with the span that it stands for."""
    defined: dict[str, Span] = {}
    for span in spans:
        found = _DEFINITION.match(text, span[1])
        if found and _spells(found[1], text[span[0] : span[1]]) and span[2] != "place":
            defined.setdefault(found[1], span)  # after a town it is a province: `Trento (TN)`
    return defined


def uses(text: str, defined: dict[str, Span]) -> Iterator[Match]:
    for abbreviation, span in defined.items():
        for found in re.finditer(rf"\b{abbreviation}\b", text):
            yield Match(found.start(), found.end(), span[2])


def _spells(abbreviation: str, name: str) -> bool:
    letters = iter(name.upper())
    return name[:1].upper() == abbreviation[0] and all(letter in letters for letter in abbreviation)
