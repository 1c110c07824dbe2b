"""Documents like a given one: its characteristic words and entities, used as a query."""

import numpy as np

from ..weights import ENTITY_WEIGHT, rarity, telling_stems
from .column import Integers, Scores
from .matching import Matcher
from .selection import best
from .stored import Stored
from .view import View


def most_similar(view: View, document: Stored, limit: int) -> Integers:
    scores = _by_words(view, document) + _by_entities(view, document)
    scores[document.number] = 0
    return best(scores, view.documents & (scores > 0), limit)


def _by_words(view: View, document: Stored) -> Scores:
    text, matcher = document.text, Matcher(view)
    scores = np.zeros(view.snapshot.size, np.float32)
    for stem, weight in telling_stems(text).items():
        match = matcher.scored(matcher.stem_frequencies(dict.fromkeys(view.languages, stem)))
        scores += match.scores * (match.weight * weight)
    return scores


def _by_entities(view: View, document: Stored) -> Scores:
    """Shared entities find a document in another language too."""
    column, ids = view.snapshot["entity"], view.snapshot.entities.ids
    own = np.isin(column.integers, document.mentions[:, 2])
    shared = ids.having_codes(ids.count(own) > 0)
    frequencies = np.bincount(ids.codes, column.count(view.documents))[ids.codes]
    visible, weights = int(np.count_nonzero(view.documents)), np.zeros(len(shared))
    weights[shared] = [ENTITY_WEIGHT * rarity(found, visible) ** 2 for found in frequencies[shared]]
    return np.bincount(column.documents, weights[column.codes], column.size).astype(np.float32)
