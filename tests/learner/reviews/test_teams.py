"""Several reviewers: one shared queue, or blind pairs."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.reviews import FEW, IRRELEVANT, RELEVANT, Review, truth


def joined_by(portal, review, name, role="contributor"):
    return review.as_(portal.member(review.collection, role, name=name))


def test_reviewers_who_share_a_queue_never_get_the_same_document(portal, admin):
    review = Review.of(admin, RELEVANT + IRRELEVANT)
    team = [review, joined_by(portal, review, "Second"), joined_by(portal, review, "Third")]
    with ThreadPoolExecutor() as threads:
        served = [document["id"] for part in threads.map(Review.screen, team) for document in part]
    assert len(served) == len(set(served)) == len(RELEVANT + IRRELEVANT)


def test_the_last_document_is_kept_for_whoever_has_it_open(portal, admin):
    review = Review.of(admin, FEW[:1])
    assert review.next()
    assert joined_by(portal, review, "Second").get("next")["state"] == "waiting"


def test_nobody_can_undo_a_colleagues_decision(portal, admin):
    review = Review.of(admin)
    made = review.decide(review.next())
    colleague = portal.member(review.collection)
    assert (
        colleague.post(f"{review.path}/undo", json={"decision_id": made["id"]}).status_code == 404
    )


def everything_shown_to(review, document):
    facets = review.person.ok("GET", "/search", params={"collection": review.collection})["facets"]
    views = ["decisions", "progress", "report", f"documents/{document['id']}"]
    return [review.get(view) for view in views], review.export(), facets


def test_what_a_colleague_sees_does_not_depend_on_a_blind_decision(portal, admin):
    review = Review.of(admin, blind=True)
    first, onlooker = (
        joined_by(portal, review, "First"),
        joined_by(portal, review, "Viewer", "viewer"),
    )
    document, shown = first.next(), []
    for decision, note in (("relevant", "Surely"), ("irrelevant", "Never")):
        first.decide(document, decision, note=note)
        admin.settle(review.collection)
        shown.append([everything_shown_to(other, document) for other in (review, onlooker)])
        assert first.rows(decision=decision)[0]["decision_note"] == note
        assert review.get("decisions", q=note)["total"] == 0
    assert shown[0] == shown[1]


def test_a_blind_pair_screens_everything_twice_and_resolves_its_conflict(portal, admin):
    review = Review.of(admin, blind=True)
    second = joined_by(portal, review, "Second")
    disputed = next(document for document in review.screen() if truth(document) == "irrelevant")
    assert review.get("report")["awaiting_second"] == len(FEW)
    diagram = " ".join(admin.get(f"{review.path}/prisma.svg").text.split())
    assert "second reviewer (n = 5)" in diagram
    assert "Records screened (n = 0)" in diagram
    assert "0 records were screened" in review.get("report")["methods_paragraph"]
    second.decide(disputed, "relevant")
    assert len(second.screen()) == len(FEW) - 1
    assert joined_by(portal, review, "Third").next() is None

    [conflict] = review.get("decisions", decision="conflict")["items"]
    assert [made["user_name"] for made in conflict["decisions"]] == ["Admin", "Second"]
    review.decide(disputed, "irrelevant", resolves=True, exclusion_reason="No food")
    report = review.get("report")
    assert (report["counts"]["conflicts"], report["counts"]["relevant"]) == (0, 2)
    [agreement] = report["agreements"]
    # They agree on 4 of 5, and would on (2·3 + 3·2) of 25 by chance.
    assert (agreement["agreed"], agreement["kappa"]) == (4, pytest.approx(8 / 13))
    assert "Cohen’s κ: 0.62 on 5 records" in report["methods_paragraph"]


def test_a_reviewer_can_keep_to_what_a_colleague_has_screened(portal, admin):
    review = Review.of(admin, blind=True)
    second = joined_by(portal, review, "Second")
    review.decide(unlikely := review.documents()[-1])
    assert second.get("progress")["second_opinions"] == 1
    assert second.next(second_opinions=True)["id"] == unlikely["id"]
    second.decide(unlikely)
    assert second.next(second_opinions=True) is None
    assert second.next()
