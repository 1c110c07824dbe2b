"""One reviewer, through the REST API."""

import pytest

from tests.reviews import FEW, IRRELEVANT, RELEVANT, Review, truth

ALL = IRRELEVANT + RELEVANT


def test_the_question_ranks_before_any_decision_and_shows_why(admin):
    reading = Review.of(admin, ALL, question="Which diet do the cooking pots show?").get("next")
    document, [highlight, *_] = reading["document"], reading["highlights"]
    assert truth(document) == "relevant"
    assert highlight["text"].startswith("Cooking pots")
    assert document["text"]["content"][highlight["start"] : highlight["end"]] == highlight["text"]


def test_a_pasted_key_paper_starts_the_ranking(admin):
    review = Review.of(admin, ALL, question="Which?", key_papers=["On church bells\nTheir shape."])
    assert "church bells" in review.next()["title"]


def test_one_decision_on_a_known_paper_brings_the_others_first(admin):
    review = Review.of(admin, ALL, question="Which?")
    [known] = review.get("decisions", unscreened=True, q="PIKE amberlea")["items"]
    review.decide({"id": known["document_id"]}, "relevant")
    assert {truth(document) for document in review.screen(7)} == {"relevant"}


def test_each_document_is_served_once_and_a_reload_changes_nothing(admin):
    review = Review.of(admin)
    assert review.next() == review.next()
    assert sorted(d["title"] for d in review.screen()) == sorted(r["title"] for r in FEW)
    assert review.get("next")["state"] == "finished"
    assert review.get("progress")["stopping"]["statement"] == "Every document has been screened."


def test_a_maybe_is_set_aside_and_can_be_revisited(admin):
    review = Review.of(admin)
    review.decide(unsure := review.next(), "maybe", note="Ask about Čáslav")
    assert unsure["id"] not in [document["id"] for document in review.screen()]
    [item] = review.get("decisions", decision="maybe", q="caslav")["items"]
    assert item["document_id"] == unsure["id"]
    review.decide(unsure, "relevant")
    assert review.get("progress")["counts"]["maybe"] == 0


def test_undo_goes_back_one_decision_at_a_time(admin):
    review = Review.of(admin)
    for document in reversed(review.screen(2)):
        assert review.undo()["document_id"] == review.next()["id"] == document["id"]
    assert admin.post(f"{review.path}/undo").status_code == 409
    assert review.get("decisions")["total"] == 0


def test_a_retry_does_not_decide_or_undo_twice(admin):
    review = Review.of(admin)
    [kept, _] = review.screen(2)
    for _ in range(2):
        admin.ok("POST", f"{review.path}/undo", headers={"Idempotency-Key": "once"})
    body, key = {"document_id": kept["id"], "decision": "maybe"}, {"Idempotency-Key": "late"}
    first = admin.ok("POST", f"{review.path}/decisions", body, headers=key)
    review.undo()
    assert admin.ok("POST", f"{review.path}/decisions", body, headers=key) == first
    assert [item["decision"] for item in review.get("decisions")["items"]] == [truth(kept)]


def test_a_sentence_marked_as_the_reason_steers_the_order(admin):
    both = {"title": "Two finds", "abstract": "We found church bells. We found glass beads."}
    for sentence, wanted in ((1, "church bells"), (2, "glass beads")):
        review = Review.of(admin, [both, *IRRELEVANT], question="Which?")
        [known] = [document for document in review.documents() if document["title"] == "Two finds"]
        made = review.decide(known, "relevant", reason_sentences=[sentence])
        assert made["reasons"] == [{"sentence": sentence, "text": f"We found {wanted}."}]
        assert wanted in review.next()["title"]


def test_every_live_method_takes_over_with_the_decisions_kept(admin):
    review = Review.of(admin, ALL)
    methods = [method["name"] for method in admin.items("/screening-methods")]
    assert {"blend", "hbm-fastread", "roberta-uncertainty", "random"} < set(methods)
    for count, method in enumerate(methods, 1):
        assert admin.ok("PATCH", review.path, {"method": method})["recall_target"] == 0.95
        review.screen(1)
        progress = review.get("progress")
        assert progress["counts"]["unscreened"] == len(ALL) - count
        by_certainty = method == "blend" or method.endswith("-certainty")
        assert (progress["stopping"]["confidence"] is not None) == by_certainty
    assert "“random” for 1 record" in review.get("report")["methods_paragraph"]


@pytest.fixture(scope="module")
def review(portal):
    return Review.of(portal.admin)


@pytest.mark.parametrize(
    ("change", "status", "cause"),
    [
        ({"decision": "conflict"}, 422, "decision"),
        ({"exclusion_reason": "Too late"}, 422, "irrelevant"),
        ({"reason_sentences": [99]}, 422, "no sentence 99"),
        ({"resolves": True}, 409, "two people"),
        ({"document_id": "elsewhere-1"}, 404, "elsewhere-1"),
    ],
)
def test_a_wrong_decision_is_refused_with_its_cause(admin, review, change, status, cause):
    body = {"document_id": review.next()["id"], "decision": "relevant"} | change
    response = admin.post(f"{review.path}/decisions", json=body)
    assert (response.status_code, cause in response.text) == (status, True), response.text
    assert review.get("decisions")["total"] == 0


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"method": "atal-certainty"}, "simulated"),
        ({"blind": True}, "blind"),
        ({"question": " "}, "question"),
    ],
)
def test_wrong_terms_are_refused_with_their_cause(admin, review, change, cause):
    response = admin.patch(review.path, json=change)
    assert (response.status_code, cause in response.text) == (422, True), response.text
