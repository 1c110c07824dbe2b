import sqlite3
from contextlib import closing

from tests.ingest.samples import WORKS, numbered, ris, zipped
from tests.portal import eventually


def traces(portal, word):
    """Where ingest's tables and stored originals still hold this word."""
    tables = ["documents", "document_contents", "document_edits", "fingerprints", "sources"]
    [path] = (
        path for path in portal.data.iterdir() if path.suffix in (".db", ".sqlite", ".sqlite3")
    )
    with closing(sqlite3.connect(f"file:{path}?mode=ro", uri=True)) as database:
        rows = [
            name
            for name in tables
            if word in str(database.execute(f"SELECT * FROM {name}").fetchall()).lower()
        ]
    originals = (
        path for path in (portal.data / "blobs" / "originals").rglob("*") if path.is_file()
    )
    return rows + [path for path in originals if word.encode() in path.read_bytes().lower()]


def test_a_deleted_document_leaves_no_trace(portal, admin, collection, listed):
    [document] = admin.upload(collection, {"quernstone.txt": "The quernstone lay face down."})
    admin.ok("PATCH", f"/documents/{document['id']}", {"title": "A quernstone"})
    admin.settle(collection, "ingest")
    assert len(traces(portal, "quernstone")) == 6
    admin.ok("DELETE", f"/documents/{document['id']}")
    admin.settle(collection, "ingest")
    assert traces(portal, "quernstone") == listed() == []
    for path in ("", "/original"):
        assert admin.get(f"/documents/{document['id']}{path}").status_code == 404


def test_an_export_stays_while_it_holds_other_records(admin, collection):
    first, *others = admin.upload(collection, {"a.ris": ris()})
    original = f"/sources/{first['source_id']}/original"
    admin.ok("DELETE", f"/documents/{first['id']}")
    assert admin.get(original).text == ris()
    for record in others:
        admin.ok("DELETE", f"/documents/{record['id']}")
    assert admin.get(original).status_code == 404


def test_a_zip_goes_with_the_first_of_its_files_and_the_others_stay(admin, collection):
    gone, kept = admin.upload(collection, {"all.zip": zipped({"a.txt": "One.", "b.txt": "Two."})})
    [archive] = admin.items(f"/collections/{collection}/sources")
    admin.ok("DELETE", f"/documents/{gone['id']}")
    assert admin.get(f"/sources/{archive['id']}/original").status_code == 404
    assert admin.ok("GET", f"/sources/{archive['id']}")["sha256"] == ""
    assert admin.get(f"/documents/{kept['id']}/original").text == "Two."


def test_a_file_deleted_while_it_is_read_does_not_come_back(admin, collection, listed):
    files = {"file": ("big.ris", ris(numbered(4000)))}
    [source] = admin.ok("POST", f"/collections/{collection}/documents", files=files)["items"]
    eventually(lambda: admin.ok("GET", f"/collections/{collection}")["document_count"] > 600)
    admin.ok("DELETE", f"/sources/{source['id']}")
    admin.settle(collection, "ingest")
    assert listed() == admin.items(f"/collections/{collection}/sources") == []
    assert admin.ok("GET", f"/collections/{collection}")["document_count"] == 0


def test_a_deleted_collection_is_erased(portal, admin, collection):
    admin.upload(collection, {"a.ris": ris([WORKS[0] | {"title": "Loomweights"}])})
    assert traces(portal, "loomweights")
    admin.ok("DELETE", f"/collections/{collection}")
    assert admin.get(f"/collections/{collection}").status_code == 404
    eventually(lambda: not (portal.data / "blobs" / "originals" / collection).exists())
    eventually(lambda: not traces(portal, "loomweights"))
