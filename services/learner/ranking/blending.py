"""How much the HBM is believed beside the fast model.

Both are judged on forecasts: their scores for documents that were decided only afterwards.
"""

import numpy as np

from .passage import Labels, Scores

# Never more than half: the fast model goes on learning, while the HBM waits for its next turn.
_SHARES = np.linspace(0, 0.5, 51)
# Before any evidence. On a few hundred decisions a small HBM is usually the weaker of the two.
_EXPECTED_SHARE = 0.05
# Documents that are shown together resemble each other, so each is less than one new trial.
_WORTH_OF_A_TRIAL = 0.5


def standardised(scores: Scores) -> Scores:
    result: Scores = (scores - scores.mean()) / max(float(scores.std()), 1e-9)
    return result


def hbm_share(fast: Scores, hbm: Scores, relevant: Labels) -> float:
    """The mean share, each weighted by how well a line through its mixture fits the outcomes."""
    log_belief = -_SHARES / _EXPECTED_SHARE
    if relevant.any() and not relevant.all():
        outcomes = standardised(relevant.astype(np.float32))
        mixtures = (standardised(fast + share * (hbm - fast)) for share in _SHARES)
        correlations = np.clip([np.mean(mixture * outcomes) for mixture in mixtures], 0, 0.99)
        log_belief -= _WORTH_OF_A_TRIAL * len(relevant) / 2 * np.log1p(-(correlations**2))
    return float(np.average(_SHARES, weights=np.exp(log_belief - log_belief.max())))
