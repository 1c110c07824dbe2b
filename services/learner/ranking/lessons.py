"""Everything that a review has been told."""

from collections.abc import Sequence
from itertools import repeat
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from .features import Features
from .linear import Rows
from .passage import Labels, Passage, Positions
from .ridge import Ridge, fit_ridge


class Decided(NamedTuple):
    """The decided documents that a collection holds, in the order of their decisions."""

    positions: Positions
    relevant: Labels

    @property
    def both_kinds(self) -> bool:
        return bool(self.relevant.any() and not self.relevant.all())

    def only(self, chosen: Positions | Labels | slice) -> Decided:
        return Decided(self.positions[chosen], self.relevant[chosen])


class Examples(NamedTuple):
    """The lessons at one moment."""

    decided: Decided
    passages: dict[Passage, bool]  # whether each is relevant

    def beyond(self, earlier: Examples) -> Decided | None:
        """The decisions made since, if nothing else has changed."""
        count = len(earlier.decided.positions)
        kept = map(np.array_equal, self.decided.only(slice(count)), earlier.decided, strict=True)
        same = all(kept) and self.passages == earlier.passages
        return self.decided.only(slice(count, None)) if same else None


class Lessons:
    """Decisions, their reasons and what is sought; and the fast model that learns from them all."""

    def __init__(self) -> None:
        self.decisions: dict[str, bool] = {}
        self.sought: Sequence[Passage] = ()
        self.reasons: dict[str, Passage] = {}
        self._duals: dict[str | Passage, float] = {}
        self._projected = WeakKeyDictionary[Features, tuple[list[Passage], Rows]]()

    def examples(self, features: Features) -> Examples:
        """What is sought counts as relevant, and a reason as another example of its decision."""
        positions = np.fromiter(map(features.positions.get, self.decisions, repeat(-1)), np.intp)
        relevant = np.fromiter(self.decisions.values(), bool)
        reasons = {passage: self.decisions[id_] for id_, passage in self.reasons.items()}
        decided = Decided(positions, relevant).only(positions >= 0)
        return Examples(decided, dict.fromkeys(self.sought, True) | reasons)

    def fit(self, features: Features, examples: Examples) -> Ridge:
        """Any thread may call this, while the lessons go on changing."""
        decided, passages = examples
        rows = features.rows[decided.positions]
        if passages:
            rows = Rows.stacked([rows, self._project(features, list(passages))])
        relevant = np.append(decided.relevant, np.fromiter(passages.values(), bool))
        keys: list[str | Passage] = [
            *map(features.ids.__getitem__, decided.positions.tolist()),
            *passages,
        ]
        start = np.fromiter(map(self._duals.get, keys, repeat(0)), np.float32)
        ridge = fit_ridge(rows, relevant, features.prevalence, start)
        self._duals = dict(zip(keys, ridge.duals.tolist(), strict=True))
        return ridge

    def _project(self, features: Features, passages: list[Passage]) -> Rows:
        """Key papers may be long, and seldom change from one decision to the next."""
        known = self._projected.get(features)
        if known is None or known[0] != passages:
            known = self._projected[features] = passages, features.project(passages)
        return known[1]
