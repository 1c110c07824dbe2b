"""PV-TD (Hashimoto et al. 2016): a document as its nearness to clusters of paragraph vectors."""

from collections.abc import Sequence

import numpy as np
from gensim.models.doc2vec import Doc2Vec, TaggedDocument
from gensim.utils import simple_preprocess
from scipy.special import softmax
from sklearn.cluster import KMeans

from ..ranking.passage import Vectors

_DIMENSIONS = 1000
_WINDOW = 2
_TOPICS = 300
_MOST_WORDS = 10_000  # gensim reads no further into one piece of text


def topic_vectors(texts: Sequence[str], seed: int) -> Vectors:
    pieces = [
        TaggedDocument(words[start : start + _MOST_WORDS], [row])
        for row, words in enumerate(map(simple_preprocess, texts))
        for start in range(0, len(words) + 1, _MOST_WORDS)
    ]
    # With more than one worker, the order of updates, and so the result, is a matter of chance.
    model = Doc2Vec(
        pieces, vector_size=_DIMENSIONS, window=_WINDOW, min_count=1, workers=1, seed=seed
    )
    paragraphs = model.dv.vectors
    centres = KMeans(min(_TOPICS, len(texts)), random_state=seed).fit(paragraphs).cluster_centers_
    topics: Vectors = softmax(paragraphs @ centres.T, axis=1)
    return topics.astype(np.float32)
