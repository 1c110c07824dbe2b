from hashlib import sha256

import pytest

from tests.ingest.samples import WORKS, numbered, pdf, ris, ris_record, zipped

NOTE = "The barrow was opened in the spring. It held nothing but ash and a bead."


def id_of(response):
    assert response.status_code == 202, response.text
    return response.json()["items"][0]["id"]


def report(admin, source_id):
    source = admin.ok("GET", f"/sources/{source_id}")
    return [source[name] for name in ("status", "seen", "imported", "duplicates", "failed")]


def test_each_file_becomes_ready_or_fails_with_its_cause(admin, collection):
    files = {"export.txt": ris(), "paper.bin": pdf(WORKS[1])[:900], "blank.pdf": b""}
    documents = admin.upload(collection, files)
    ready = [document["title"] for document in documents if document["status"] == "ready"]
    failed = {each["title"]: each["error"] for each in documents if each["status"] == "failed"}
    assert ready == [work["title"] for work in WORKS]
    assert failed["blank.pdf"] == "The file is empty."
    assert "truncated" in failed["paper.bin"]
    counts = admin.ok("GET", f"/collections/{collection}")
    assert (counts["document_count"], counts["failed_count"], counts["processing_count"]) == (
        3,
        2,
        0,
    )


def test_the_report_counts_every_record_and_names_what_failed(admin, send, listed):
    records = [ris_record(work) for work in [*numbered(1100), WORKS[0], WORKS[0]]]
    records[600] = "TY  - JOUR\nAU  - Cut, Sh\n"
    source = id_of(send("export.ris", "".join(records)))
    assert report(admin, source) == ["ready", 1102, 1100, 1, 1]
    [problem] = admin.items(f"/sources/{source}/problems")
    assert (problem["place"], problem["warning"]) == ("line 2401", False)
    assert len({document["id"] for document in listed(limit=1000)}) == 1101


def test_the_files_of_a_zip_stand_for_themselves(admin, send, listed):
    files = {"a/export.ris": ris(WORKS[:2]), "note.txt": NOTE, "blank.pdf": ""}
    source = id_of(send("all.zip", zipped(files)))
    assert report(admin, source) == ["ready", 4, 3, 0, 1]
    assert admin.items(f"/sources/{source}/problems") == [
        {"place": "blank.pdf", "cause": "The file is empty.", "warning": False}
    ]
    by_name = {document["source_name"]: document for document in listed(source=source)}
    assert by_name.keys() == files.keys()
    assert admin.get(f"/documents/{by_name['note.txt']['id']}/original").text == NOTE


@pytest.mark.parametrize("content", [b"<html><script>alert(1)</script><p>A page.</p>", b"\0\1\2"])
def test_an_original_comes_back_unchanged_and_never_as_a_page(admin, send, content):
    uploaded = send("età; <b>.html", content)
    download = admin.get(f"/documents/{id_of(uploaded)}/original")
    assert download.content == content
    assert uploaded.json()["items"][0]["sha256"] == sha256(content).hexdigest()
    assert download.headers["content-type"] == "application/octet-stream"
    assert (
        download.headers["content-disposition"]
        == "attachment; filename*=UTF-8''et%C3%A0%3B%20%3Cb%3E.html"
    )


def test_a_pdfs_pages_can_be_seen(admin, send):
    document = id_of(send("paper.pdf", pdf(WORKS[1])))
    assert admin.get(f"/documents/{document}/pages/2").content.startswith(b"\xff\xd8")
    assert admin.get(f"/documents/{document}/pages/3").status_code == 404


def test_a_retry_with_the_same_key_doubles_nothing(send, listed):
    key = {"Idempotency-Key": "first try"}
    assert id_of(send("a.ris", ris(), headers=key)) == id_of(send("a.ris", ris(), headers=key))
    assert send("a.ris", ris(WORKS[:1]), headers=key).status_code == 409
    assert len(listed()) == 3


def test_metadata_given_with_an_upload_outranks_what_is_read(send, listed):
    send("paper.pdf", pdf(WORKS[1]), authors=["Lind, Bo", "Haas, Eva"], metadata='{"year": 1950}')
    [document] = listed()
    assert (document["authors"], document["year"]) == (["Lind, Bo", "Haas, Eva"], 1950)
    assert document["title"] == WORKS[1]["title"]


def test_metadata_is_refused_for_several_files(admin, collection):
    files = [("file", (name, NOTE)) for name in "ab"]
    response = admin.post(f"/collections/{collection}/documents", files=files, data={"title": "A"})
    assert "describe one file" in response.json()["detail"]


def test_a_repeated_external_id_updates_the_document_and_spares_its_edits(admin, send, listed):
    document = id_of(send("v1.txt", NOTE, external_id="x1", title="First", year="2001"))
    admin.ok("PATCH", f"/documents/{document}", {"year": 1999})
    assert (
        id_of(send("v2.txt", "It was shut again.", external_id="x1", title="Second", year="2002"))
        == document
    )
    now = admin.ok("GET", f"/documents/{document}?text=true")
    assert (now["title"], now["year"], now["text"]["content"]) == (
        "Second",
        1999,
        "It was shut again.",
    )
    assert len(listed()) == 1


def test_an_unreadable_replacement_leaves_the_earlier_text_in_use(admin, send):
    document = id_of(send("v1.txt", NOTE, external_id="x1"))
    send("v2.txt", "", external_id="x1")
    now = admin.ok("GET", f"/documents/{document}?text=true")
    assert (now["status"], now["error"], now["text"]["content"]) == (
        "ready",
        "The file is empty.",
        NOTE,
    )


def test_an_external_id_cannot_replace_many_records_or_anothers_document(portal, collection, send):
    send("a.ris", ris(), external_id="many")
    send("a.txt", NOTE, external_id="one")
    assert send("a.ris", ris(WORKS[::-1]), external_id="many").status_code == 409
    assert (
        send("b.txt", "Mine now.", by=portal.member(collection), external_id="one").status_code
        == 403
    )


def test_changes_list_each_document_once_from_a_cursor(admin, collection, send):
    first, second = (id_of(send(f"{n}.txt", f"Note {n}.", external_id=f"x{n}")) for n in (1, 2))
    feed = admin.ok("GET", f"/collections/{collection}/changes")
    assert [(each["id"], each["status"]) for each in feed["items"]] == [
        (first, "ready"),
        (second, "ready"),
    ]
    admin.ok("DELETE", f"/documents/{first}")
    later = admin.ok("GET", f"/collections/{collection}/changes", params={"after": feed["cursor"]})
    assert [(each["external_id"], each["status"]) for each in later["items"]] == [("x1", "deleted")]
    assert id_of(send("again.txt", NOTE, external_id="x1")) != first
