"""Word vectors, reduced to a byte a dimension so that they can be kept for re-tagging."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from .sentences import Sentence, WordVectors

# Two thirds of the way up, a masked language model knows most about a word's role; the layers
# above turn to predicting the word itself.
LAYER = 8
# A few dimensions of every transformer are huge and say little. Clipping at four standard
# deviations tames them and leaves the rest 32 steps to the deviation.
_STEPS_PER_DEVIATION = 32


class WordEncoder(Protocol):
    def words(self, sentences: Sequence[Sequence[str]], layer: int) -> Sequence[NDArray[Any]]:
        """For each sentence, a (words, dimensions) array."""


def encode(sentences: Sequence[Sentence], encoder: WordEncoder) -> list[Sentence]:
    """The same sentences with their vectors. This is the only costly step of tagging."""
    encoded = encoder.words([sentence.words for sentence in sentences], LAYER)
    return [
        replace(sentence, vectors=reduce(vectors))
        for sentence, vectors in zip(sentences, encoded, strict=True)
    ]


def reduce(vectors: NDArray[Any]) -> WordVectors:
    """Standardise and round each vector. Nothing is fitted, so kept vectors suit every model."""
    scaled = vectors.astype(np.float32)
    for _ in range(2):  # the second pass measures the deviation without the huge dimensions
        scaled -= scaled.mean(axis=1, keepdims=True)
        scaled *= _STEPS_PER_DEVIATION / (scaled.std(axis=1, keepdims=True) + 1e-6)
        np.clip(scaled, -127, 127, out=scaled)
    return scaled.round().astype(np.int8)
