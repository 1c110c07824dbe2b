"""How good an order was. Each takes the labels in the order in which they were seen."""

import numpy as np
from numpy.typing import NDArray

from ..ranking.passage import Labels


def coverage(seen: Labels) -> NDArray[np.float64]:
    """The share of the relevant documents among the first 0, 1, 2, … of them."""
    return np.concatenate([[0.0], np.cumsum(seen) / seen.sum()])


def aucc(seen: Labels) -> float:
    """The area under the coverage curve, by the trapezoidal rule, over the number of documents."""
    return float(np.trapezoid(coverage(seen)) / len(seen))


def wss95(seen: Labels) -> float:
    """Work saved over a random order by the time 95% of the relevant documents are found."""
    read = 1 + np.argmax(100 * np.cumsum(seen) >= 95 * seen.sum())
    return float(0.95 - read / len(seen))


def loss(seen: Labels) -> float:
    """The share of relevant-irrelevant pairs seen in the wrong order: 0 is perfect, 0.5 random."""
    return float(np.cumsum(~seen)[seen].sum() / (seen.sum() * (~seen).sum()))
