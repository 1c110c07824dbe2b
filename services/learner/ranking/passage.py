"""Text as a ranker reads it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.floating]
Scores = NDArray[np.float32]
Positions = NDArray[np.intp]
Labels = NDArray[np.bool_]  # true for relevant


@dataclass(frozen=True, eq=False)
class Passage:
    """A document, a question, a key paper, or the sentences given as a decision's reason."""

    sentences: Sequence[str]
    title: str = ""
    vectors: Vectors | None = None  # a row per sentence, once they are encoded
