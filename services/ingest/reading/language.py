"""Telling the language of a text."""

from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from py3langid.langid import LanguageIdentifier

_SAMPLE_LENGTH = 400
# Several samples, since a paper often opens with an abstract in another language than its own.
_SAMPLES = 9
_MIN_CONFIDENCE = 0.5
# Words that English uses all the time and its neighbours don't.
_ENGLISH = frozenset({"the", "and", "with", "that", "were", "this", "from", "which", "are", "by"})
_MIN_ENGLISH_SHARE = 0.06


def detect_language(text: str) -> str:
    """The ISO 639-1 code of the text's main language, or "" if there is too little to tell."""
    sample = _sample(text)
    if _is_plainly_english(sample):
        return "en"
    language, confidence = _identifier().classify(sample)
    return str(language) if confidence >= _MIN_CONFIDENCE else ""


def _sample(text: str) -> str:
    if len(text) <= _SAMPLES * _SAMPLE_LENGTH:
        return text
    step = len(text) // _SAMPLES
    return " ".join(text[n * step : n * step + _SAMPLE_LENGTH] for n in range(_SAMPLES))


def _is_plainly_english(text: str) -> bool:
    """Spares most uploads the model, which takes the better part of a second to load."""
    words = text.lower().split()
    return sum(map(_ENGLISH.__contains__, words)) > max(1, _MIN_ENGLISH_SHARE * len(words))


@cache
def _identifier() -> LanguageIdentifier:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    identifier.set_languages([code for code in identifier.labels if len(code) == 2])
    return identifier
