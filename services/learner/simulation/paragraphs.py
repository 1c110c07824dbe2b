"""Paragraph vectors: the distributed memory model of Le and Mikolov (2014).

A text's vector, averaged with those of a word's neighbours, learns to tell that word from noise.
The constants are gensim's defaults. gensim itself has no build for Python 3.14.
"""

import re
from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray

from ..ranking.passage import Vectors

_WORD = re.compile(r"\b[^\W\d]{2,15}\b")
_EPOCHS = 10
_FIRST_RATE, _LAST_RATE = 0.025, 0.0001
_COMMON = 1e-3  # a word with a greater share of the text is often skipped
_NOISE_WORDS = 5
# A batch shares its noise words, and each counts for that much less, so that they are one product.
_BATCH, _SHARED_NOISE_WORDS = 256, 32


def paragraph_vectors(texts: Sequence[str], dimensions: int, window: int, seed: int) -> Vectors:
    chance = np.random.default_rng(seed)
    split = [_WORD.findall(text.lower()) for text in texts]
    owners = np.repeat(np.arange(len(texts)), [len(words) for words in split])
    _, words, counts = np.unique(
        [word for some in split for word in some], return_inverse=True, return_counts=True
    )
    rarity = _COMMON * len(words) / counts
    noise = np.repeat(np.arange(len(counts)), np.round(counts**0.75).astype(np.intp))
    model = _Model(len(texts), len(counts), dimensions, chance)
    for rate in np.linspace(_FIRST_RATE, _LAST_RATE, _EPOCHS).tolist():
        kept = chance.random(len(words)) < (np.sqrt(rarity) + rarity)[words]
        targets = words[kept]
        contexts = _contexts(owners[kept], len(texts) + targets, window, model.nothing)
        order = chance.permutation(len(targets))
        for start in range(0, len(order), _BATCH):
            batch = order[start : start + _BATCH]
            model.learn(
                contexts[batch], targets[batch], chance.choice(noise, _SHARED_NOISE_WORDS), rate
            )
    return model.inputs[: len(texts)].numpy()


def _contexts(
    owners: NDArray[np.intp], words: NDArray[np.intp], window: int, nothing: int
) -> NDArray[np.intp]:
    """For each word, the input rows of its text and of its neighbours in that text."""
    places = np.arange(len(words))[:, None] + np.delete(np.arange(-window, window + 1), window)
    inside = places.clip(0, len(words) - 1)
    is_neighbour = (places == inside) & (owners[inside] == owners[:, None])
    return np.column_stack([owners, np.where(is_neighbour, words[inside], nothing)])


class _Model:
    def __init__(
        self, texts: int, words: int, dimensions: int, chance: np.random.Generator
    ) -> None:
        self.nothing = texts + words  # the last input row, which stands for a missing neighbour
        start = chance.random((self.nothing + 1, dimensions), np.float32)
        self.inputs = torch.from_numpy((2 * start - 1) / dimensions)
        self._outputs = torch.zeros(words, dimensions)

    def learn(
        self,
        contexts: NDArray[np.intp],
        targets: NDArray[np.intp],
        noise_words: NDArray[np.intp],
        rate: float,
    ) -> None:
        rows, right, wrong = map(torch.from_numpy, (contexts, targets, noise_words))
        hidden = torch.nn.functional.embedding_bag(rows, self.inputs, padding_idx=self.nothing)
        wanted, unwanted = self._outputs[right], self._outputs[wrong]
        pull = rate * torch.sigmoid(-torch.linalg.vecdot(hidden, wanted))[:, None]
        push = -rate * _NOISE_WORDS / len(wrong) * torch.sigmoid(hidden @ unwanted.T)
        change = torch.addmm(pull * wanted, push, unwanted)
        self._outputs.index_add_(0, right, pull * hidden).index_add_(0, wrong, push.T @ hidden)
        for column in rows.T:
            self.inputs.index_add_(0, column, change)
