"""The sentences that show why a document was chosen."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .passage import Scores

_SHOWN_ABOVE = 0.5  # of the strongest sentence, as in Lu et al. (2021)
_MOST_SHOWN = 0.3  # of a document: marking everything marks nothing


class Highlight(NamedTuple):
    sentence: int  # its position in the document
    weight: float  # 1 for the strongest


def salient(strengths: Scores) -> list[Highlight]:
    """The sentences that stand out, in text order. None, if none speaks for the document."""
    if not (strengths > 0).any():
        return []
    weights = strengths / strengths.max()
    strongest = np.argsort(-weights, kind="stable")[: max(1, round(_MOST_SHOWN * len(weights)))]
    shown = np.sort(strongest[weights[strongest] > _SHOWN_ABOVE])
    return [Highlight(int(sentence), float(weights[sentence])) for sentence in shown]


def digest(highlights: Sequence[Highlight], count: int = 5) -> list[Highlight]:
    """The strongest few, in text order, to be read in place of a long document."""
    return sorted(sorted(highlights, key=lambda highlight: -highlight.weight)[:count])
