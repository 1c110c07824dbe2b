"""The sentences that show why a document was chosen."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from .features import Features
from .linear import Linear
from .passage import Passage, Scores
from .refresh import Hbm

_SHOWN_ABOVE = 0.5  # of the strongest sentence, as in Lu et al. (2021)
_MOST_SHOWN = 0.3  # of a document: marking everything marks nothing


class Highlight(NamedTuple):
    sentence: int  # its position in the document
    weight: float  # 1 for the strongest


@dataclass(frozen=True)
class Highlighter:
    """A ranker's models at one moment. Any thread may use it."""

    features: Features
    fast_model: Linear
    hbm_weights: bytes | None
    hbm_ranks_alone: bool

    def of(self, document: Passage, hbm: Hbm | None = None) -> list[Highlight]:
        """From the models that score the document: the HBM's attention, the fast model or both."""
        if not document.sentences:
            return []
        opinions = []
        if hbm and self.hbm_weights and document.vectors is not None:
            opinions.append(hbm.attention(self.hbm_weights, document.vectors))
        if not (opinions and self.hbm_ranks_alone):
            opinions.append(evidence(document, self.features, self.fast_model))
        return salient(together(*opinions))


def evidence(document: Passage, features: Features, model: Linear) -> Scores:
    """How much more each sentence speaks for its document than the others do, to the fast model."""
    vectors = document.vectors
    alone = [
        Passage([sentence], vectors=None if vectors is None else vectors[at : at + 1])
        for at, sentence in enumerate(document.sentences)
    ]
    scores = model.score(features.project(alone))
    usual = np.median(scores) if len(scores) > 1 else model.intercept
    # A row has unit length however little it says, so a stray heading would outshine a finding.
    sizes = np.sqrt([len(sentence) for sentence in document.sentences], dtype=np.float32)
    strengths: Scores = (scores - usual) * sizes
    return strengths


def together(*opinions: Scores) -> Scores:
    """Several models' strengths for the same sentences, each with an equal say."""
    strengths: Scores = np.sum([part / abs(part).max(initial=1e-9) for part in opinions], axis=0)
    return strengths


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
