"""A sentence's final mentions, from what the CRF guesses and what the lexicon finds."""

from .model import Guess, Tagging, without_overlaps
from .sentences import Span

# Higher than the threshold that gives the best F1, since a false mention on a map or in a facet
# costs a reader more than a missed one. What falls short is still asked about.
_SHOWN = 0.55
# The confidence of a lexicon match, and so what a guess needs to widen or retype one.
_LISTED = 0.8
_LINKING = {"of", "and", "the", "di", "del", "della", "de", "du", "et", "von", "und", "für", "van"}


def combine(tagging: Tagging) -> list[Guess]:
    """In text order, none overlapping. A match that is kept has its own bounds and type."""
    sentence = tagging.sentence
    matches = [match for match in sentence.matches if match not in tagging.rejected]
    guesses = [
        guess
        for guess in tagging.spans
        if guess.confidence >= _SHOWN
        and _is_whole(sentence.text[guess.start : guess.end])
        and all(_may_replace(guess, match) for match in matches if guess.overlaps(match))
    ]
    return without_overlaps([*(Guess(m.start, m.end, m.type, _LISTED) for m in matches), *guesses])


def _is_whole(text: str) -> bool:
    """Not mere punctuation, nor cut off at a hyphen, at a linking word or inside brackets."""
    return (
        any(map(str.isalnum, text))
        and not {text[0], text[-1]} & set("-–,;:/&")
        and text.split()[-1] not in _LINKING
        and text.count("(") == text.count(")")
        and text.count("[") == text.count("]")
    )


def _may_replace(guess: Guess, match: Span) -> bool:
    """A link depends on the whole match, and a date's years on its exact bounds too."""
    if match.type == "date":
        return (guess.start, guess.end) == (match.start, match.end)
    return guess.start <= match.start and match.end <= guess.end
