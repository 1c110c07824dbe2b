import numpy as np
import pytest

from greyling.embedder.hbm.model import Hbm
from greyling.learner.ranking import Ranker, Refresh, digest
from greyling.learner.ranking.blending import hbm_share
from tests.learner.invented import corpus_of, documents, is_lake, passage, refresh, sentence, teach

DOCUMENTS = documents(160)
IDS = list(DOCUMENTS)


@pytest.fixture(scope="module")
def corpus():
    return corpus_of(DOCUMENTS)


@pytest.mark.parametrize(
    ("method", "counts"),
    [("blend", [20, 30, 45]), ("hbm-certainty", [10, 20, 30, 40, 50]), ("tfidf-certainty", [])],
)
def test_the_hbm_is_due_at_fixed_counts_of_decisions(corpus, method, counts):
    ranker, due = Ranker(corpus, method), []
    for count, id_ in enumerate(IDS[:50], 1):
        teach(ranker, [id_])
        if ranker.plan_refresh():
            due.append(count)
            refresh(ranker, Hbm(), DOCUMENTS)
    assert due == counts


def test_a_stored_refresh_gives_a_new_ranker_the_same_order(corpus):
    ranker, restarted = Ranker(corpus), Ranker(corpus)
    for count in (20, 60):
        teach(ranker, IDS[:count])
        stored = refresh(ranker, Hbm(), DOCUMENTS).to_bytes()
    teach(restarted, IDS[:60])
    restarted.install(loaded := Refresh.from_bytes(stored))
    assert loaded.trials[:, 2].tolist() == [*map(is_lake, IDS[20:60])]
    assert restarted.plan_refresh() is None
    assert dict(restarted.order()) == pytest.approx(dict(ranker.order()), abs=0.02)


def test_documents_that_the_hbm_has_not_scored_are_ranked_and_bring_on_a_refresh():
    corpus, late = corpus_of(DOCUMENTS), documents(60, seed=1)
    ranker = Ranker(corpus, "hbm-certainty")
    teach(ranker, IDS[:100])
    refresh(ranker, Hbm(), DOCUMENTS)
    corpus.add(late)
    corpus.publish()
    assert all(map(is_lake, ranker.next(10, among=late)))
    assert len(ranker.plan_refresh().ids) == 220


def test_fastread_trains_the_hbm_on_decided_documents_in_equal_numbers(corpus):
    ranker = Ranker(corpus, "hbm-fastread")
    teach(ranker, IDS[:140])
    training = ranker.plan_refresh().training
    assert set(training) < set(IDS[:140])
    assert len(training) == 2 * sum(map(is_lake, training)) == 2 * sum(map(is_lake, IDS[:140]))


def test_the_hbm_gains_a_share_only_by_forecasting_better():
    random = np.random.default_rng(0)
    relevant = random.random(400) < 0.3
    good, poor = (skill * relevant + random.normal(size=400) for skill in (2, 0))
    untried = hbm_share(good[:0], poor[:0], relevant[:0])
    assert hbm_share(good, poor, relevant) < untried < 0.1
    assert hbm_share(poor, good, relevant) > 0.45


@pytest.mark.parametrize("method", ["blend", "hbm-certainty"])
def test_the_last_page_of_eight_thousand_sentences_counts_and_is_highlighted(method):
    random = np.random.default_rng(0)
    filler = [sentence(random) for _ in range(200)] * 40
    long = {
        subject: passage(filler + [sentence(random, subject) for _ in range(40)])
        for subject in ("coins", "lakes", "tombs")
    }
    ranker = Ranker(corpus_of(DOCUMENTS | long), method)
    teach(ranker, IDS)
    refresh(ranker, Hbm(), DOCUMENTS | long)
    assert ranker.next() == ["lakes"]
    brief = digest(ranker.highlighter().of(long["lakes"], Hbm()))
    assert [highlight.sentence >= 8000 for highlight in brief] == [True] * 5
