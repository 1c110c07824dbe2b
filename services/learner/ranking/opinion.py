"""An installed refresh, laid over a collection that may have changed since it was made."""

import weakref

import numpy as np

from .blending import hbm_share, standardised
from .features import Features
from .passage import Scores
from .refresh import Refresh


class Opinion:
    """Documents that came after the refresh have the fast model's score until the next."""

    def __init__(self, refresh: Refresh, features: Features) -> None:
        self.refresh = refresh
        self.features = weakref.ref(features)
        positions = np.array([features.positions.get(id_, -1) for id_ in refresh.ids], np.intp)
        held = positions >= 0
        self._positions = positions[held]
        self._odds = refresh.odds[held]
        self._standard = standardised(refresh.odds)[held]
        fast, hbm, relevant = refresh.trials.T
        self.share = hbm_share(fast, hbm, relevant > 0)

    def blended(self, fast: Scores) -> Scores:
        scores = standardised(fast)
        scores[self._positions] += self.share * (self._standard - scores[self._positions])
        return scores

    def alone(self, fast: Scores) -> Scores:
        odds = self.refresh.odds
        scores: Scores = standardised(fast) * odds.std() + odds.mean()
        scores[self._positions] = self._odds
        return scores
