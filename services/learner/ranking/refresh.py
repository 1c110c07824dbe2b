"""Retraining the HBM away from the reviewer: a plan is made, run elsewhere, and installed."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol, Self

import numpy as np
from safetensors.numpy import load, save

from .passage import Scores, Vectors

VectorsOf = Callable[[Sequence[str]], Sequence[Vectors]]

_SCORED_AT_ONCE = 2000


class Hbm(Protocol):
    """The embedder's Hierarchical BERT Model. A document is its sentence vectors."""

    def train(self, documents: Sequence[Vectors], relevant: Sequence[bool], seed: int) -> bytes:
        """The weights of a model trained from scratch."""

    def score(self, weights: bytes, documents: Sequence[Vectors]) -> Scores:
        """Each document's log odds of being relevant."""

    def attention(self, weights: bytes, document: Vectors) -> Scores:
        """The attention that each sentence receives."""


@dataclass(frozen=True)
class Refresh:
    """A trained HBM and its opinion of the collection."""

    decisions: int  # how many there were when it was planned
    weights: bytes
    ids: list[str]
    scores: Scores

    def to_bytes(self) -> bytes:
        facts = json.dumps([self.decisions, self.ids]).encode()
        return save(
            {
                "facts": np.frombuffer(facts, np.uint8),
                "weights": np.frombuffer(self.weights, np.uint8),
                "scores": self.scores,
            }
        )

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        arrays = load(data)
        decisions, ids = json.loads(arrays["facts"].tobytes())
        return cls(decisions, arrays["weights"].tobytes(), ids, arrays["scores"])


@dataclass(frozen=True)
class RefreshPlan:
    """All that a refresh needs of a ranker, which is free to move on."""

    decisions: int
    training: dict[str, bool]
    ids: list[str]
    seed: int

    def run(self, hbm: Hbm, vectors_of: VectorsOf) -> Refresh:
        weights = hbm.train(
            vectors_of(list(self.training)), list(self.training.values()), self.seed
        )
        scores = [
            hbm.score(weights, vectors_of(self.ids[start : start + _SCORED_AT_ONCE]))
            for start in range(0, len(self.ids), _SCORED_AT_ONCE)
        ]
        return Refresh(self.decisions, weights, self.ids, np.concatenate(scores))
