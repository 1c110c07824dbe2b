import numpy as np
import pytest
import torch

from greyling.learner.remote_hbm import RemoteHbm

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no GPU")


def documents(count, seed):
    """Every fourth is relevant, for one sentence unlike any other: its last."""
    sentences = np.random.default_rng(seed).normal(size=(count, 12, 384)).astype(np.float16)
    relevant = np.arange(count) % 4 == 0
    sentences[relevant, -1, :96] += 4
    return list(sentences), relevant.tolist()


def test_the_hbm_of_the_paper_trains_scores_and_highlights_on_cuda(stub):
    hbm, (unseen, relevant) = RemoteHbm(stub, "paper", timeout=120), documents(80, seed=1)
    torch.cuda.reset_peak_memory_stats()

    weights = hbm.train(*documents(256, seed=0), seed=0)

    assert torch.cuda.max_memory_allocated() > len(weights) > 50e6
    assert np.mean((hbm.score(weights, unseen) > 0) == relevant) > 0.9
    salience = hbm.attention(weights, unseen[0])
    assert salience.shape == (12,)
    assert np.isfinite(salience).all()
    assert np.ptp(salience) > 0
