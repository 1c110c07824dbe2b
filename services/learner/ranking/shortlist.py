"""In a large review, the few documents that could come next.

Scoring 100,000 abstracts takes longer than a reviewer should wait, and so does fitting thousands
of decisions. So both are done while the reviewer reads. After the decision, a model that has
taken it in chooses among the best documents.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from .fit import Fit
from .linear import Linear, Rows
from .opinion import Opinion
from .passage import Positions, Scores
from .selection import best

_MANY_DOCUMENTS = 20_000
_MANY_DECISIONS = 300  # from which one more moves the model little
_SIZE, _SIZE_AFTER_MANY_DECISIONS = 3000, 750
# In decisions. The model moves less with each one, so a list lasts longer as they mount up.
_RENEWED_AFTER_SHARE, _RENEWED_AFTER_MOST, _VOID_AFTER = 0.05, 20, 60


def is_worthwhile(fit: Fit) -> bool:
    return len(fit.features.ids) >= _MANY_DOCUMENTS or _is_settled(fit)


def _is_settled(fit: Fit) -> bool:
    return len(fit.decided.positions) >= _MANY_DECISIONS and fit.decided.both_kinds


@dataclass(frozen=True)
class Shortlist:
    drawn_from: Fit
    positions: Positions
    rows: Rows

    @classmethod
    def of(cls, fit: Fit, opinion: Opinion | None) -> Self:
        scores = opinion.blended(fit.fast_scores) if opinion else fit.fast_scores
        undecided = np.delete(np.arange(len(scores)), fit.decided.positions)
        size = _SIZE_AFTER_MANY_DECISIONS if _is_settled(fit) else _SIZE
        positions = np.sort(best(scores, undecided, size))
        return cls(fit, positions, fit.features.rows[positions])

    def holds_for(self, fit: Fit) -> bool:
        old = self.drawn_from
        same_kind_of_model = fit.decided.both_kinds == old.decided.both_kinds
        return fit.features is old.features and same_kind_of_model and self._age(fit) < _VOID_AFTER

    def is_ageing(self, fit: Fit) -> bool:
        lifetime = min(_RENEWED_AFTER_SHARE * len(fit.decided.positions), _RENEWED_AFTER_MOST)
        return self._age(fit) > lifetime or fit.examples.beyond(self.drawn_from.examples) is None

    def model_for(self, fit: Fit) -> Linear:
        """Refitted in full after an undo or a reason, and while that is quick anyway."""
        old = self.drawn_from
        new = fit.examples.beyond(old.examples)
        if new is None or not _is_settled(old):
            return fit.ridge.model
        return old.ridge.nudged(fit.features.rows[new.positions], new.relevant)

    def rescored(self, model: Linear) -> Scores:
        """Everyone's fast scores, of which those on the list are new."""
        scores = self.drawn_from.fast_scores.copy()
        scores[self.positions] = model.score(self.rows)
        return scores

    def _age(self, fit: Fit) -> int:
        """How many decisions were made, changed or undone since."""
        then, now = (2 * f.decided.positions + f.decided.relevant for f in (self.drawn_from, fit))
        return len(np.setxor1d(then, now, assume_unique=True))
