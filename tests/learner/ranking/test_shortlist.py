import pytest

from greyling.learner.ranking import Passage, Ranker, shortlist
from tests.learner.invented import corpus_of, documents, is_lake, teach

DOCUMENTS = documents(160)


@pytest.fixture
def rankers(monkeypatch):
    """Two alike, of which the first has a shortlist of 12."""
    monkeypatch.setattr(shortlist, "WORTHWHILE_FROM", 100)
    monkeypatch.setattr(shortlist, "_SIZE", 12)
    corpus = corpus_of(DOCUMENTS)
    pair = Ranker(corpus), Ranker(corpus)
    for ranker in pair:
        teach(ranker, list(DOCUMENTS)[:40])
    pair[0].plan_shortlist()()
    return pair


def test_the_model_that_has_the_latest_decision_chooses_among_the_listed(rankers):
    quick, thorough = rankers
    listed = thorough.next(12)
    for ranker in rankers:
        for document in listed[:2]:
            ranker.decide(document, False)
    assert quick.next(9, skip=listed[2:3]) == thorough.next(9, among=listed[3:])
    assert quick.order() == thorough.order()


def test_everything_is_scored_when_the_list_runs_out(rankers):
    quick, thorough = rankers
    assert quick.next(13) == thorough.next(13)


def test_a_new_question_voids_the_list(rankers):
    assert rankers[0].plan_shortlist() is None
    rankers[0].seek([Passage(["Who minted the coins?"])])
    assert rankers[0].plan_shortlist()


def test_a_list_is_renewed_as_decisions_mount_up(rankers):
    quick, _ = rankers
    for document in quick.next(3):
        quick.decide(document, is_lake(document))
    assert quick.plan_shortlist()
