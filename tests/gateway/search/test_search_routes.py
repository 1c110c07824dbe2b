"""Search through a running portal, fed by the real services."""

import csv
import io

import pytest

from greyling.search.embedded import writer
from tests.portal import Portal, eventually
from tests.search.finds import publish, stocked


@pytest.fixture(scope="module")
def tagged(portal):
    return stocked(portal.admin, entities="archaeology", shelf_mark="Box 7")[0]


def search(person, collection, **params):
    return person.ok("GET", "/search", params={"collection": collection, **params})


def titles(results):
    return {hit["title"] for hit in results["items"]}


def exported(person, path, **params):
    response = person.get(path, params=params)
    assert response.status_code == 200, response.text
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))


def decisions(results):
    (facet,) = (each for each in results["facets"] if each["name"] == "decision")
    return {each["value"]: each["documents"] for each in facet["values"]}


def test_an_upload_is_found_at_its_sentence(admin, tagged):
    (hit,) = search(admin, tagged, q="curing")["items"]
    snippet, (mark,) = hit["snippet"], hit["snippet"]["marks"]
    assert (hit["title"], snippet["sentence"]) == ("Salt and pork", 2)
    assert snippet["text"][mark["start"] : mark["end"]] == "cured"


def test_a_name_place_and_time_find_documents_in_any_language(admin, tagged):
    alpine = {"Salt and pork", "Le palafitte del lago"}
    assert titles(search(admin, tagged, q="Bronzezeit")) == alpine
    assert titles(search(admin, tagged, entity="Bronze Age")) == alpine
    assert titles(search(admin, tagged, bbox="5,44,16,48", from_year=-3000)) == alpine
    assert titles(search(admin, tagged, to_year=-20_000)) == {"Bladelets in a cave"}


def test_empty_parameters_are_no_filters(admin, tagged):
    blanks = dict.fromkeys(["q", "entity", "bbox", "from_year", "to_year", "page"], "")
    assert search(admin, tagged, **blanks)["total"] == 4


@pytest.mark.parametrize(
    ("params", "cause"),
    [
        ({"bbox": "1,2,3"}, "west,south,east,north"),
        ({"bbox": "nan,0,1,1"}, "west,south,east,north"),
        ({"from_year": -800, "to_year": -2200}, "first year is after the last"),
        ({"q": "word " * 301}, "at most 300 words"),
        ({"page": 2**40}, "page"),
    ],
)
def test_a_bad_search_is_refused_with_its_cause(admin, tagged, params, cause):
    response = admin.get("/search", params=params)
    assert response.is_client_error
    assert cause in response.json()["detail"]


def test_entities_are_suggested_described_and_exported(admin, tagged):
    asked = {"collection": tagged, "prefix": "hallst"}
    (site,) = admin.items("/search/entities", **asked)
    assert admin.ok("GET", f"/search/entities/{site['id']}")["name"] == "Hallstatt"
    (row,) = exported(admin, "/search/entities.csv", **asked)
    assert (row["name"], row["documents"], round(float(row["lat"]))) == ("Hallstatt", "1", 48)
    (feature,) = admin.ok("GET", "/search/entities.geojson", params=asked)["features"]
    assert feature["geometry"]["coordinates"] == [site["lon"], site["lat"]]


def test_every_hit_is_paged_and_exported_and_stays_text(admin, tagged):
    paged = admin.items("/search", collection=tagged, limit=3)
    rows = exported(admin, "/search/export", collection=tagged)
    assert [row["title"].lstrip("'") for row in rows] == [hit["title"] for hit in paged]
    assert len(rows) == 4
    assert not any(row["title"].startswith("=") for row in rows)
    assert {row["shelf_mark"] for row in rows} == {"Box 7"}


def test_a_bulk_import_is_indexed_whole(admin):
    filler = "The trench was dug through sand and gravel, down to the natural clay. " * 4
    records = [(f"Trench {n}", "Huber, A.", 2000, f"Find{n}. {filler}") for n in range(520)]
    collection, _ = stocked(admin, records)
    assert search(admin, collection, q="gravel")["total"] == 520
    assert titles(search(admin, collection, q="find519")) == {"Trench 519"}


def test_outsiders_learn_nothing_of_a_private_collection(portal, admin, tagged):
    own, ids = stocked(admin, [("Pig bones", "Novak, E.", 1990, "Pig bones and cured meat.")])
    outsider = portal.member(own, "viewer")
    (site,) = admin.items("/search/entities", collection=tagged, prefix="hallst")
    similar = f"/documents/{ids['Pig bones']}/similar"
    assert "Salt and pork" in titles(admin.ok("GET", similar, params={"limit": 50}))

    seen = [
        outsider.get(path, params=params).text
        for path in ("/search", "/search/export", "/search/entities", similar)
        for params in ({}, {"q": "pig", "limit": 50}, {"prefix": "hallst"})
    ]
    assert "Novak" in seen[0]
    assert not [text for text in seen if tagged in text]
    assert (
        outsider.get(f"/search/entities/{site['id']}", params={"collection": own}).status_code
        == 404
    )
    for path in ("/search", "/search/export", "/search/entities", "/search/entities.geojson"):
        assert outsider.get(path, params={"collection": tagged}).status_code == 404
        assert portal.visitor().get(path, params={"collection": tagged}).status_code == 401


def test_a_blind_decision_is_seen_by_its_reviewer_alone_and_none_by_the_public(portal, admin):
    collection, ids = stocked(admin, shelf_mark="Box 7")
    publish(admin, collection)
    terms = {"question": "Pigs", "blind": True}
    review = admin.ok("POST", f"/collections/{collection}/reviews", terms)["id"]
    first, second = portal.member(collection), portal.member(collection)
    everyone = [first, second, admin, portal.visitor()]

    def decide(person, decision):
        body = {"document_id": ids["Salt and pork"], "decision": decision}
        person.ok("POST", f"/reviews/{review}/decisions", body)
        admin.settle(collection, "search")
        return [decisions(search(each, collection)) for each in everyone]

    assert decide(first, "relevant") == [{"relevant": 1}, {}, {}, {}]
    found = [search(each, collection, decision="relevant")["total"] for each in everyone]
    assert found == [1, 0, 0, 0]
    rows = [exported(each, "/search/export", collection=collection, q="salt") for each in everyone]
    assert [row["decisions"] for (row,) in rows] == ["relevant", "", "", ""]
    assert ["shelf_mark" in row for (row,) in rows] == [True, True, True, False]
    assert decide(second, "irrelevant") == [{"conflict": 1}] * 3 + [{}]


def test_edits_and_deletions_reach_the_index_and_leave_no_trace(portal, admin):
    records = [("Qqamber", "Huber, A.", 2001, "Xxylotheque."), ("Zzeugma", "Huber, A.", 2002, "Y.")]
    collection, ids = stocked(admin, records)

    def on_disk(word):
        return any(word in path.read_bytes() for path in (portal.data / "search").iterdir())

    admin.ok("PATCH", f"/documents/{ids['Qqamber']}", {"authors": ["Varga, F."]})
    eventually(lambda: titles(search(admin, collection, author="Varga, F.")) == {"Qqamber"})
    assert on_disk(b"ylothequ")
    admin.ok("DELETE", f"/documents/{ids['Qqamber']}")
    eventually(lambda: not on_disk(b"ylothequ"))
    assert (titles(search(admin, collection)), on_disk(b"zeugma")) == ({"Zzeugma"}, True)
    admin.ok("DELETE", f"/collections/{collection}")
    eventually(lambda: not on_disk(b"zeugma"))


def test_a_lost_index_is_rebuilt_and_so_is_one_that_an_admin_doubts(tmp_path):
    portal = Portal(tmp_path, GREYLING_PLAIN_CRF="true")
    try:
        collection, _ = stocked(portal.admin)
        portal.stop()
        path = portal.data / "search" / "index.sqlite"
        path.unlink()
        portal.start()
        eventually(lambda: search(portal.admin, collection, q="pig")["total"] == 2)
        portal.admin.settle(collection, "search")

        writer.remove(path, [hit["id"] for hit in search(portal.admin, collection)["items"]])
        assert search(portal.admin, collection)["total"] == 0
        portal.admin.ok("POST", "/search/reindex")
        eventually(lambda: search(portal.admin, collection)["total"] == 4)
    finally:
        portal.stop()
