"""In a large collection, the few documents that could come next.

Scoring 100,000 abstracts takes longer than a reviewer should wait. So all are scored while the
reviewer reads, and after the decision the refitted model chooses among the best of them.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from .features import Features
from .lessons import Decided
from .linear import Linear, Rows
from .opinion import Opinion
from .passage import Positions, Scores
from .selection import best

WORTHWHILE_FROM = 20_000  # documents
_SIZE = 3000
# In decisions. The model moves less with each one, so a list lasts longer as they mount up.
_RENEWED_AFTER_SHARE, _RENEWED_AFTER_MOST, _VOID_AFTER = 0.05, 10, 25


@dataclass(frozen=True)
class Shortlist:
    features: Features
    decided: Decided
    positions: Positions
    rows: Rows
    fast_scores: Scores  # of the whole collection, when the list was drawn up

    @classmethod
    def of(
        cls, features: Features, decided: Decided, model: Linear, opinion: Opinion | None
    ) -> Self:
        fast = model.score(features.rows)
        undecided = np.delete(np.arange(len(fast)), decided.positions)
        positions = np.sort(best(opinion.blended(fast) if opinion else fast, undecided, _SIZE))
        return cls(features, decided, positions, features.rows[positions], fast)

    def holds_for(self, features: Features, decided: Decided) -> bool:
        same_kind_of_model = decided.both_kinds == self.decided.both_kinds
        return features is self.features and same_kind_of_model and self._age(decided) < _VOID_AFTER

    def is_ageing(self, decided: Decided) -> bool:
        lifetime = min(_RENEWED_AFTER_SHARE * len(decided.positions), _RENEWED_AFTER_MOST)
        return self._age(decided) > lifetime

    def rescored(self, model: Linear) -> Scores:
        """Everyone's fast scores, of which those on the list are new."""
        scores = self.fast_scores.copy()
        scores[self.positions] = model.score(self.rows)
        return scores

    def _age(self, decided: Decided) -> int:
        """How many decisions were made, changed or undone since."""
        then, now = (2 * each.positions + each.relevant for each in (self.decided, decided))
        return len(np.setxor1d(then, now, assume_unique=True))
