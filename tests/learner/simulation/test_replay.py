from functools import partial
from itertools import islice

import numpy as np
import pytest

from greyling.embedder.hbm.model import Hbm
from greyling.embedder.tuning import TunedEncoder
from greyling.learner.ranking import METHODS
from greyling.learner.simulation.atal import Atal
from greyling.learner.simulation.metrics import loss
from greyling.learner.simulation.priors import draw_priors
from greyling.learner.simulation.replay import Simulator
from tests.learner.invented import documents, is_lake, tiny_transformer

DOCUMENTS = documents(80)
LABELS = np.array([*map(is_lake, DOCUMENTS)])
PRIORS = draw_priors(LABELS, seed=0)


@pytest.fixture(scope="module")
def simulator(tmp_path_factory):
    tunable = partial(TunedEncoder, tiny_transformer(tmp_path_factory.mktemp("model")))
    return Simulator(list(DOCUMENTS.values()), Hbm(), tunable)


@pytest.mark.parametrize("method", METHODS.values(), ids=METHODS)
def test_no_method_sees_a_label_that_it_has_not_been_given(simulator, method):
    """The batch after 50 decisions, by when every model has trained, ignores all other labels."""
    asked = []
    replay = simulator.replay(method, lambda row: asked.append(row) or LABELS.item(row), PRIORS)
    order = list(islice(replay, 60))
    assert asked == order

    reversed_unless_seen = ~LABELS
    reversed_unless_seen[order[:50]] = LABELS[order[:50]]
    assert list(islice(simulator.replay(method, reversed_unless_seen.item, PRIORS), 60)) == order


@pytest.mark.parametrize("name", ["blend", "hbm-certainty", "roberta-certainty", "tfidf-certainty"])
def test_a_replay_shows_every_row_once_and_the_relevant_early(simulator, name):
    order = list(simulator.replay(METHODS[name], LABELS.item, PRIORS, batch=15))
    assert order[:10] == PRIORS
    assert sorted(order) == list(range(80))
    assert loss(LABELS[order[10:]]) < 0.35  # chance is 0.5


def test_a_random_order_depends_on_its_seed(simulator):
    replay = partial(simulator.replay, METHODS["random"], LABELS.item, [])
    orders = [list(replay(batch=80, seed=seed)) for seed in range(20)]
    assert len(set(map(tuple, orders))) == 20
    assert np.mean([loss(LABELS[order]) for order in orders]) == pytest.approx(0.5, abs=0.06)


def test_atal_tunes_at_fifty_decisions_and_then_every_two_hundred():
    class Recorder(list):
        def tune(self, texts, relevant, learning_rate):
            self.append((len(texts), learning_rate))

        def documents(self, texts):
            return np.zeros((len(texts), 1))

    atal = Atal(tunings := Recorder(), ["text"] * 500)
    for count in range(10, 500, 10):
        atal.retune(dict.fromkeys(range(count), True))
    assert tunings == [(50, 5e-5), (250, 1e-5), (450, 1e-5)]


def test_priors_leave_some_of_a_rare_kind_to_be_found():
    labels = np.arange(100) < 4
    assert labels[draw_priors(labels, seed=1)].tolist() == [True] * 2 + [False] * 5
