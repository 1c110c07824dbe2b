"""PV-TD (Hashimoto et al. 2016): a document as its nearness to clusters of paragraph vectors."""

from collections.abc import Sequence

import numpy as np
from scipy.special import softmax
from sklearn.cluster import KMeans

from ..ranking.passage import Vectors
from .paragraphs import paragraph_vectors

_DIMENSIONS = 1000
_WINDOW = 2
_TOPICS = 300


def topic_vectors(texts: Sequence[str], seed: int) -> Vectors:
    paragraphs = paragraph_vectors(texts, _DIMENSIONS, _WINDOW, seed)
    centres = KMeans(min(_TOPICS, len(texts)), random_state=seed).fit(paragraphs).cluster_centers_
    topics: Vectors = softmax(paragraphs @ centres.T, axis=1)
    return topics.astype(np.float32)
