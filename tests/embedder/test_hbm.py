from dataclasses import replace

import numpy as np
import pytest

from greyling.common.errors import InvalidInput
from greyling.embedder.hbm.model import Hbm
from greyling.embedder.hbm.sizes import SIZES
from greyling.embedder.tuning import TunedEncoder
from greyling.learner.remote_hbm import RemoteHbm
from tests.learner import invented

RANDOM = np.random.default_rng(0)


def document(length, relevant):
    """A relevant document has one sentence unlike any other: its last."""
    sentences = RANDOM.normal(size=(length, 16)).astype(np.float16)
    sentences[-1, :4] += 4 * relevant
    return sentences


def documents(count):
    relevant = [row % 4 == 0 for row in range(count)]
    return [document(RANDOM.integers(2, 20), is_relevant) for is_relevant in relevant], relevant


TRAINING = documents(200)


@pytest.fixture(scope="module")
def weights():
    return Hbm().train(*TRAINING, seed=0)


def test_it_finds_unseen_relevant_documents_and_the_sentence_that_makes_them_so(weights):
    unseen, relevant = documents(80)
    odds = Hbm().score(weights, unseen)
    assert np.mean((odds > 0) == relevant) > 0.9
    assert Hbm().attention(weights, document(12, relevant=True)).argmax() == 11


def test_padding_changes_no_score(weights):
    mixed = [document(length, relevant=False) for length in (1, 3, 40, 513, 1200)]
    alone = [Hbm().score(weights, [one])[0] for one in mixed]
    assert Hbm().score(weights, mixed) == pytest.approx(alone, abs=1e-4)


def test_training_is_repeatable_from_its_seed():
    few = documents(20)
    assert Hbm().train(*few, seed=1) == Hbm().train(*few, seed=1) != Hbm().train(*few, seed=2)


def test_weights_of_the_papers_size_say_what_they_are(monkeypatch):
    monkeypatch.setitem(SIZES, "paper", replace(SIZES["paper"], epochs=1))
    few, relevant = documents(2)
    weights = Hbm("paper").train(few, relevant, seed=0)
    assert len(weights) > 50e6
    assert np.isfinite(Hbm("cpu").score(weights, few)).all()


def test_it_answers_over_grpc_past_the_limit_on_a_message(stub, weights):
    remote, long = RemoteHbm(stub, timeout=60), [document(8000, relevant=True)] * 17
    assert sum(one.nbytes for one in long) > 2**22
    assert remote.train(*TRAINING, seed=0) == weights
    assert remote.score(weights, long) == pytest.approx([*Hbm().score(weights, long[:1])] * 17)
    assert remote.attention(weights, long[0]) == pytest.approx(Hbm().attention(weights, long[0]))


def test_a_request_that_makes_no_sense_is_refused_with_its_cause(stub, weights):
    remote, one = RemoteHbm(stub), [document(3, relevant=True)]
    with pytest.raises(InvalidInput, match="both kinds"):
        remote.train(one, [True], seed=0)
    with pytest.raises(InvalidInput, match="no HBM size 'huge'"):
        RemoteHbm(stub, "huge").train(*TRAINING, seed=0)
    with pytest.raises(InvalidInput, match="16 dimensions"):
        remote.score(weights, [np.ones((3, 8))])
    with pytest.raises(InvalidInput, match="not the weights"):
        remote.score(b"junk", one)


def test_fine_tuning_parts_the_relevant_from_the_rest_and_reads_past_the_first_chunk(tmp_path):
    passages = invented.documents(40)
    texts = [passage.sentences[1] for passage in passages.values()]
    relevant = np.array([*map(invented.is_lake, passages)])
    encoder = TunedEncoder(invented.tiny_transformer(tmp_path), seed=0)

    def distance():
        vectors = encoder.documents(texts)
        return np.linalg.norm(vectors[relevant].mean(axis=0) - vectors[~relevant].mean(axis=0))

    before = distance()
    encoder.tune(texts, relevant.tolist(), learning_rate=5e-3)
    assert distance() > 2 * before
    assert not np.allclose(*encoder.documents(["site " * 99 + "lake", "site " * 99 + "coin"]))
