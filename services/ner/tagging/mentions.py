"""A sentence's final mentions, from what the CRF guesses and what the lexicon finds."""

from .model import Guess, Tagging, without_overlaps

_LISTED = 0.8


def combine(tagging: Tagging) -> list[Guess]:
    """In text order, none overlapping. A match that is kept has its own bounds and type."""
    listed = [Guess(m.start, m.end, m.type, _LISTED) for m in tagging.sentence.matches]
    return without_overlaps([*listed, *tagging.spans])
