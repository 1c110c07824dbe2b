import pytest

from tests.ingest.samples import WORKS, pdf, ris

FALCO, FENWICK, VESSEN = WORKS


@pytest.fixture
def groups(admin, collection):
    """Each group as the names of its documents' files, the one that is screened first."""

    def groups():
        admin.settle(collection, "ingest")
        found = admin.items(f"/collections/{collection}/duplicates")
        return [[document["source_name"] for document in group["documents"]] for group in found]

    return groups


@pytest.fixture
def add(send):
    return lambda name, work: send(name, ris([work])).json()["items"][0]["id"]


def test_near_duplicates_across_files_are_grouped_under_the_one_with_an_abstract(
    add, groups, listed
):
    add("bare", {"title": FENWICK["title"].upper() + ".", "authors": ["Okafor A"], "year": 2004})
    add("other", VESSEN)
    add("whole", FENWICK)
    assert groups() == [["whole", "bare"]]
    assert len(listed()) == 3


def test_a_pdf_attaches_to_its_record(send, add, groups, listed):
    send("paper.pdf", pdf(FENWICK))
    add("record", FENWICK)
    assert groups() == [["record", "paper.pdf"]]
    paper, record = listed()
    assert (record["full_text_id"], paper["duplicate_of"]) == (paper["id"], record["id"])


def test_a_split_stands_through_later_uploads_and_edits(admin, add, groups):
    first = add("a", FALCO)
    add("b", FALCO)
    add("c", FALCO)
    admin.ok("POST", f"/documents/{first}/split")
    admin.ok("PATCH", f"/documents/{first}", {"confirmed": True})
    add("d", VESSEN)
    assert groups() == [["b", "c"]]


def test_joining_merges_whole_groups_and_later_copies_follow(admin, collection, add, groups):
    add("a", FALCO)
    ids = [add("b", FALCO), add("c", VESSEN)]
    admin.ok("POST", f"/collections/{collection}/duplicates", {"document_ids": ids})
    assert groups() == [["a", "b", "c"]]
    add("d", VESSEN)
    assert groups() == [["a", "b", "c", "d"]]


def test_a_corrected_record_finds_its_duplicate(admin, add, groups):
    add("a", FALCO)
    misread = add("b", {"title": "Untitled"})
    admin.ok("PATCH", f"/documents/{misread}", FALCO)
    assert groups() == [["a", "b"]]


def test_a_group_outlives_the_document_that_stood_for_it(admin, add, groups):
    first, *_ = (add(name, FALCO) for name in "abc")
    admin.ok("DELETE", f"/documents/{first}")
    assert groups() == [["b", "c"]]


def test_documents_of_another_collection_cannot_be_joined(admin, collection, add):
    [foreign] = admin.upload(admin.new_collection(), {"a": ris([FALCO])})
    body = {"document_ids": [add("b", FALCO), foreign["id"]]}
    assert admin.post(f"/collections/{collection}/duplicates", json=body).status_code == 404
