import pytest

from tests.ingest.samples import WORKS, pdf, ris


def test_confirmed_metadata_outlasts_a_new_reading(admin, send, listed):
    send("paper.pdf", pdf(WORKS[1]), external_id="x")
    [document] = listed(unconfirmed=True)
    correction = {"doi": "https://doi.org/10.5555/right", "confirmed": True}
    admin.ok("PATCH", f"/documents/{document['id']}", correction)
    send("other.pdf", pdf(WORKS[2]), external_id="x")
    [now] = listed()
    assert (now["title"], now["doi"], now["confirmed"]) == (
        WORKS[1]["title"],
        "10.5555/right",
        True,
    )
    assert now["revision"] != document["revision"]
    assert listed(unconfirmed=True) == []


def test_a_records_text_follows_its_title_and_abstract_and_nothing_else(admin, collection):
    [record] = admin.upload(collection, {"a.ris": ris(WORKS[:1])})
    path = f"/documents/{record['id']}"
    cleared = admin.ok("PATCH", path, {"year": None, "authors": []})
    assert (cleared["year"], cleared["authors"], cleared["revision"]) == (
        None,
        [],
        record["revision"],
    )
    assert (
        admin.ok("PATCH", path, {"title": "Kilns", "abstract": "One. Two."})["revision"]
        != record["revision"]
    )
    text = admin.ok("GET", f"{path}?text=true")["text"]
    assert (text["content"], text["starts"]) == ("Kilns\n\nOne. Two.", [0, 7, 12])


@pytest.mark.parametrize(
    "wrong", [{"url": "javascript:alert(1)"}, {"year": 10**20}, {"doi": "none"}]
)
def test_a_wrong_value_is_refused_by_name(admin, collection, wrong):
    [record] = admin.upload(collection, {"a.ris": ris(WORKS[:1])})
    response = admin.patch(f"/documents/{record['id']}", json=wrong)
    assert response.status_code == 422
    assert next(iter(wrong)) in response.json()["detail"]


def test_a_contributor_edits_and_deletes_only_their_own_uploads(portal, admin, collection):
    admin.upload(collection, {"a.ris": ris(WORKS[:1])})
    contributor = portal.member(collection)
    others, own = contributor.upload(collection, {"b.ris": ris(WORKS[1:2])})
    for document, edited, deleted in [(others, 403, 403), (own, 200, 204)]:
        assert (
            contributor.patch(f"/documents/{document['id']}", json={"year": 1}).status_code
            == edited
        )
        assert contributor.delete(f"/documents/{document['id']}").status_code == deleted


def test_the_public_sees_no_people_decisions_or_unpublished_originals(portal, admin, collection):
    [record] = admin.upload(collection, {"a.ris": ris([WORKS[0] | {"note": "ASReview_relevant"}])})
    admin.ok("PUT", f"/collections/{collection}/publication", {"published": True})
    visitor = portal.visitor()
    seen = visitor.ok("GET", f"/documents/{record['id']}")
    assert record["imported_decision"] == "relevant"
    assert (seen["title"], seen["uploader_id"], seen["imported_decision"], seen["fields"]) == (
        WORKS[0]["title"],
        "",
        "",
        {},
    )
    assert visitor.get(f"/documents/{record['id']}/original").status_code == 403
    admin.ok("PUT", f"/collections/{collection}/publication", {"published": False})
