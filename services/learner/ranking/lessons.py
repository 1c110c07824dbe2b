"""Everything that a review has been told."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .features import Features
from .linear import Linear, Rows
from .passage import Labels, Passage, Positions
from .ridge import fit_ridge


class Decided(NamedTuple):
    """The decided documents that a collection holds, in the order of their decisions."""

    positions: Positions
    relevant: Labels

    @property
    def both_kinds(self) -> bool:
        return bool(self.relevant.any() and not self.relevant.all())

    def only(self, chosen: Positions | Labels) -> Decided:
        return Decided(self.positions[chosen], self.relevant[chosen])


class Lessons:
    """Decisions, their reasons and what is sought; and the fast model that learns from them all."""

    def __init__(self) -> None:
        self.decisions: dict[str, bool] = {}
        self.sought: Sequence[Passage] = ()
        self.reasons: dict[str, Passage] = {}
        self._duals: dict[str | int, float] = {}  # by document id, or by a passage's identity
        self._projected: tuple[Features, Sequence[Passage], Rows] | None = None

    def decided_in(self, features: Features) -> Decided:
        positions = np.array([features.positions.get(id_, -1) for id_ in self.decisions], np.intp)
        relevant = np.fromiter(self.decisions.values(), bool)
        return Decided(positions, relevant).only(positions >= 0)

    def fit(self, features: Features, decided: Decided) -> Linear:
        """What is sought counts as relevant, and a reason as another example of its decision."""
        passages = [*self.sought, *self.reasons.values()]
        verdicts = [True] * len(self.sought) + [self.decisions[id_] for id_ in self.reasons]
        rows = features.rows[decided.positions]
        if passages:
            rows = Rows.stacked([rows, self._project(features, passages)])
        relevant = np.append(decided.relevant, np.array(verdicts, bool))
        keys: list[str | int] = [features.ids[position] for position in decided.positions.tolist()]
        keys += map(id, passages)
        start = np.array([self._duals.get(key, 0) for key in keys], np.float32)
        model, duals = fit_ridge(rows, relevant, features.prevalence, start)
        self._duals = dict(zip(keys, duals.tolist(), strict=True))
        return model

    def let_go(self) -> None:
        self._projected = None

    def _project(self, features: Features, passages: Sequence[Passage]) -> Rows:
        """Key papers may be long, and seldom change from one decision to the next."""
        if self._projected is None or self._projected[:2] != (features, passages):
            self._projected = (features, passages, features.project(passages))
        return self._projected[2]
