"""Training a tagger from examples."""

from collections.abc import Sequence

import numpy as np

from .crf import Crf, fit_crf
from .features import word_features
from .head import fit_head
from .model import Tagger, label_names, stacked_vectors
from .sentences import Example


def train(examples: Sequence[Example], *, plain: bool = False) -> Tagger:
    """`plain` asks for the paper's CRF, which reads no word vectors."""
    examples = [example for example in examples if len(example.sentence)]
    types = sorted({span.type for example in examples for span in example.spans})
    if not types:
        return _untrained()
    numbers = {name: number for number, name in enumerate(label_names(types))}
    sentences = [example.sentence for example in examples]
    labels = np.array([numbers[name] for e in examples for name in e.sentence.labels(e.spans)])
    lengths = [len(sentence) for sentence in sentences]
    features = [row for s in sentences for row in word_features(s, s.matches)]
    head, scores = None, np.zeros((len(labels), 0), np.float32)
    if not plain:
        targets = np.eye(len(numbers), dtype=np.float32)[labels][:, 1:] * 5
        folds = np.repeat(np.arange(len(lengths)) * 5 // len(lengths), lengths)
        head, scores = fit_head(stacked_vectors(sentences), targets, labels > 0, folds)
    crf = fit_crf(
        features,
        scores,
        labels.tolist(),
        lengths,
        label_count=len(numbers),
        l1=0.05,
        l2=0.05 if plain else 1,
    )
    return Tagger(types, crf, head)


def _untrained() -> Tagger:
    nothing = np.zeros((0, 1), np.float32)
    return Tagger([], Crf({}, nothing, nothing, np.zeros((1, 1), np.float32)), None)
