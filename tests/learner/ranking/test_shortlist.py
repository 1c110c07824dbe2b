import numpy as np
import pytest

from greyling.learner.ranking import Passage, Ranker, lessons, shortlist
from tests.learner.invented import corpus_of, documents, is_lake, teach

DOCUMENTS = documents(160)


@pytest.fixture
def rankers(monkeypatch):
    """Two alike, of which the first has a shortlist of 12."""
    monkeypatch.setattr(shortlist, "_MANY_DOCUMENTS", 100)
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


@pytest.fixture
def settled(monkeypatch, request):
    monkeypatch.setattr(shortlist, "_MANY_DECISIONS", 40)
    return request.getfixturevalue("rankers")


def fast_scores(ranker):
    highlighter = ranker.highlighter()
    return highlighter.fast_model.score(highlighter.features.rows)


def test_after_many_decisions_the_next_is_learned_with_no_refit(settled, monkeypatch):
    quick, thorough = settled
    before = fast_scores(quick)
    surprise = next(id_ for id_ in list(DOCUMENTS)[40:] if id_.startswith("coins"))
    for ranker in settled:
        ranker.decide(surprise, True)
    refitted = fast_scores(thorough) - before

    monkeypatch.delattr(lessons, "fit_ridge")
    nudged = fast_scores(quick) - before

    assert surprise not in quick.next(5)
    assert list(DOCUMENTS)[nudged.argmax()] == surprise
    assert np.corrcoef(nudged[40:], refitted[40:])[0, 1] > 0.8


@pytest.mark.parametrize(
    "change",
    [
        lambda ranker, first: ranker.retract(first),
        lambda ranker, first: ranker.decide(first, not is_lake(first)),
        lambda ranker, _: ranker.decide(list(DOCUMENTS)[50], True, Passage(["A silver hoard."])),
    ],
    ids=["an undo", "a change of mind", "a reason"],
)
def test_anything_but_a_plain_new_decision_is_refitted_in_full(settled, change):
    quick, thorough = settled
    for ranker in settled:
        change(ranker, next(iter(DOCUMENTS)))
    assert fast_scores(quick) == pytest.approx(fast_scores(thorough), abs=0.02)
    assert quick.plan_shortlist()
