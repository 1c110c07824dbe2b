"""Training a tagger from examples, which may be only partly checked."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from .crf import Crf, Features, fit_crf
from .features import word_features
from .head import fit_head
from .model import Tagger, label_names, stacked_vectors
from .sentences import OUTSIDE, Example, Rows, WordVectors
from .stacking import entity_score, in_context, targets

_FOLDS = 5
# One sentence in so many is shown without its lexicon matches. Where the lexicon knows every
# name in the examples, the CRF would otherwise learn that no other name exists.
_UNLISTED = 4
_PLAIN_PENALTIES = {"l1": 0.05, "l2": 0.05}
_STACKED_PENALTIES = {"l1": 0.1, "l2": 1.0}
# An unchecked word counts as outside any span, unless the head gives it this share of the
# marked words' mean score: the fewer mentions are marked, the lower all scores are.
_SUSPECT = 0.5

Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class _Words:
    """The words of all examples, end to end."""

    features: Features
    labels: Rows
    runs: Rows  # the number of each word's sentence, or of its unbroken part
    vectors: WordVectors

    @property
    def lengths(self) -> list[int]:
        return list(np.unique(self.runs, return_counts=True)[1].tolist())

    @property
    def folds(self) -> Rows:
        """Neighbouring sentences share a fold, as they often share a document and its names."""
        ranks = np.unique(self.runs, return_inverse=True)[1]
        folds: Rows = ranks * _FOLDS // (ranks[-1] + 1)
        return folds

    def without(self, dropped: Mask) -> _Words:
        kept, runs = ~dropped, self.runs + np.cumsum(dropped)
        features = list(compress(self.features, kept))
        return _Words(features, self.labels[kept], runs[kept], self.vectors[kept])


def train(examples: Sequence[Example], *, plain: bool = False) -> Tagger:
    """`plain` asks for the paper's CRF, which reads no word vectors."""
    examples = [example for example in examples if example.known().any()]
    tags = [tag for example in examples for tag in example.sentence.labels(example.spans)]
    types = sorted({tag[2:] for tag in tags if tag != OUTSIDE})
    if not types:
        return _untrained()
    words = _words(examples, tags, types, plain)
    words = words.without(_suspects(examples, words, len(types), plain))
    head, scores = None, np.zeros((len(words.labels), 0), np.float32)
    if not plain:
        head, unseen = fit_head(words.vectors, targets(words.labels, len(types)), words.folds)
        scores = in_context(unseen, words.lengths)
    crf = fit_crf(
        words.features,
        scores,
        words.labels.tolist(),
        words.lengths,
        label_count=len(label_names(types)),
        **(_PLAIN_PENALTIES if plain else _STACKED_PENALTIES),
    )
    return Tagger(types, crf, head)


def _words(examples: Sequence[Example], tags: list[str], types: list[str], plain: bool) -> _Words:
    numbers = {name: number for number, name in enumerate(label_names(types))}
    sentences = [example.sentence for example in examples]
    if not plain:
        unlisted = slice(_UNLISTED - 1, None, _UNLISTED)
        sentences[unlisted] = [replace(sentence, matches=()) for sentence in sentences[unlisted]]
    return _Words(
        [row for sentence in sentences for row in word_features(sentence)],
        np.array([numbers[tag] for tag in tags]),
        np.repeat(np.arange(len(sentences)), [len(sentence) for sentence in sentences]),
        np.zeros((len(tags), 0), np.int8) if plain else stacked_vectors(sentences),
    )


def _suspects(examples: Sequence[Example], words: _Words, type_count: int, plain: bool) -> Mask:
    """Unchecked words that look like entities. To train on them as O would teach the reverse."""
    unchecked = ~np.concatenate([example.known() for example in examples])
    listed = [tag != OUTSIDE for e in examples for tag in e.sentence.labels(e.sentence.matches)]
    marked = {word for word, label in zip(_spellings(examples), words.labels, strict=True) if label}
    likely = np.array(listed) | [word in marked for word in _spellings(examples)]
    if unchecked.any() and not plain:
        _, unseen = fit_head(words.vectors, targets(words.labels, type_count), words.folds)
        scores = entity_score(unseen)
        likely |= scores > _SUSPECT * scores[words.labels > 0].mean()
    suspects: Mask = unchecked & likely
    return suspects


def _spellings(examples: Sequence[Example]) -> list[str]:
    return [word.lower() for example in examples for word in example.sentence.words]


def _untrained() -> Tagger:
    nothing = np.zeros((0, 1), np.float32)
    return Tagger([], Crf({}, nothing, nothing, np.zeros((1, 1), np.float32)), None)
