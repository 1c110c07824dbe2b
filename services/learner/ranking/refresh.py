"""Retraining the HBM away from the reviewer: a plan is made, run elsewhere, and installed."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol, Self

import numpy as np
from safetensors.numpy import load, save

from ...common.batches import batched
from .blending import standardised
from .passage import Scores, Vectors

VectorsOf = Callable[[Sequence[str]], Sequence[Vectors]]


class Hbm(Protocol):
    """The embedder's Hierarchical BERT Model. A document is its sentence vectors."""

    def train(self, documents: Sequence[Vectors], relevant: Sequence[bool], seed: int) -> bytes:
        """The weights of a model trained from scratch."""

    def score(self, weights: bytes, documents: Sequence[Vectors]) -> Scores:
        """Each document's log odds of being relevant."""

    def attention(self, weights: bytes, document: Vectors) -> Scores:
        """Each sentence's salience."""


@dataclass(frozen=True)
class Refresh:
    """A trained HBM, and what it and the fast model of the same moment made of the collection."""

    decided: list[str]  # the documents that had been decided by then
    ids: list[str]  # those that had vectors
    weights: bytes
    odds: Scores  # the HBM's, for each of `ids`
    fast: Scores
    trials: Vectors  # of earlier refreshes: a row of (fast, HBM, 1 if relevant) per forecast

    def trials_after(self, decisions: dict[str, bool]) -> Vectors:
        """The earlier trials, and this refresh's forecasts that have since been put to the test."""
        later = decisions.keys() - self.decided
        rows = [row for row, document in enumerate(self.ids) if document in later]
        outcomes = [decisions[self.ids[row]] for row in rows]
        new = [standardised(self.fast)[rows], standardised(self.odds)[rows], outcomes]
        return np.vstack([self.trials, np.array(new, np.float32).T])

    def to_bytes(self) -> bytes:
        packed = {"ids": json.dumps([self.decided, self.ids]).encode(), "weights": self.weights}
        arrays = {name: np.frombuffer(data, np.uint8) for name, data in packed.items()}
        trials = np.ascontiguousarray(self.trials)
        return save(arrays | {"odds": self.odds, "fast": self.fast, "trials": trials})

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        arrays = load(data)
        decided, ids = json.loads(arrays.pop("ids").tobytes())
        return cls(decided, ids, arrays.pop("weights").tobytes(), **arrays)


@dataclass(frozen=True)
class RefreshPlan:
    """All that a refresh needs of a ranker, which is free to move on."""

    decisions: dict[str, bool]
    training: list[str]
    ids: list[str]
    fast: Scores
    previous: Refresh | None
    seed: int

    def run(self, hbm: Hbm, vectors_of: VectorsOf) -> Refresh:
        relevant = [self.decisions[document] for document in self.training]
        weights = hbm.train(vectors_of(self.training), relevant, self.seed)
        odds = np.concatenate([hbm.score(weights, vectors_of(ids)) for ids in batched(self.ids)])
        trials = np.empty((0, 3), np.float32)
        if self.previous:
            trials = self.previous.trials_after(self.decisions)
        return Refresh(list(self.decisions), self.ids, weights, odds, self.fast, trials)
