"""Documents like a given one: its characteristic words and entities, used as a query."""

from collections import Counter
from math import log

import numpy as np

from ..analysis import count_stems
from .column import Integers, Scores
from .matching import Matcher
from .selection import best
from .stored import Stored
from .view import View

_STEMS = 40
_MIN_STEM_LENGTH = 4  # shorter words are mostly grammar, in any language that has spaces


def most_similar(view: View, document: Stored, limit: int) -> Integers:
    scores = _by_words(view, document) + _by_entities(view, document)
    scores[document.number] = 0
    return best(scores, view.documents & (scores > 0), limit)


def _by_words(view: View, document: Stored) -> Scores:
    text, matcher = document.text, Matcher(view)
    counts = count_stems(text.analysis.stems, len(text.sentences))
    telling = Counter({stem: count for stem, count in counts.items() if _is_telling(stem)})
    scores = np.zeros(view.snapshot.size, np.float32)
    for stem, count in telling.most_common(_STEMS):
        match = matcher.scored(matcher.stem_frequencies({text.language: stem}))
        scores += match.scores * (match.weight * (1 + log(count)))
    return scores


def _is_telling(stem: str) -> bool:
    return stem.isalpha() and (len(stem) >= _MIN_STEM_LENGTH or not stem.isascii())


def _by_entities(view: View, document: Stored) -> Scores:
    """Shared entities find a document in another language too."""
    column, ids = view.snapshot["entity"], view.snapshot.entities.ids
    own = np.isin(column.integers, document.mentions[:, 2])
    shared = ids.having_codes(ids.count(own) > 0)
    frequencies = np.bincount(ids.codes, column.count(view.documents))[ids.codes]
    weights = shared * np.log1p(np.count_nonzero(view.documents) / np.maximum(frequencies, 1)) ** 2
    return np.bincount(column.documents, weights[column.codes], column.size).astype(np.float32)
