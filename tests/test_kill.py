import signal

from tests.ingest.reading.documents.builders import paper_pdf
from tests.learner.invented import tiny_transformer
from tests.portal import Portal, eventually, greyling
from tests.records import records

RECORDS = 4000


def decide_next(admin, review):
    document = eventually(lambda: admin.ok("GET", f"/reviews/{review}/next")["document"])
    admin.ok(
        "POST",
        f"/reviews/{review}/decisions",
        {"document_id": document["id"], "decision": "relevant"},
    )
    return document["id"]


def state_of(admin, collection, review):
    admin.settle(collection, "ingest", "search")
    documents = admin.items(f"/collections/{collection}/documents", limit=1000)
    history = admin.items(f"/reviews/{review}/decisions")
    return {
        "documents": len({document["title"] for document in documents}),
        "rows": len(documents),
        "statuses": {document["status"] for document in documents},
        "decided": sorted(made["document_id"] for entry in history for made in entry["decisions"]),
        "indexed": admin.ok("GET", "/search", params={"collection": collection})["total"],
    }


def test_what_was_acknowledged_survives_a_kill_in_mid_import_and_a_restore(tmp_path):
    quick = {"GREYLING_SENTENCE_ENCODER": str(tiny_transformer(tmp_path / "encoder"))}
    portal = Portal(tmp_path / "first", **quick)
    try:
        admin = portal.admin
        collection = admin.new_collection()
        admin.upload(collection, {"first.csv": records(10)})
        review = admin.ok("POST", f"/collections/{collection}/reviews", {"question": "Lakes"})["id"]
        decided = [decide_next(admin, review) for _ in range(3)]
        paper = paper_pdf("A trackway in the marsh", "It was laid in oak and mended every spring.")
        files = [
            ("file", ("export.csv", records(RECORDS, first=10))),
            ("file", ("paper.pdf", paper)),
        ]
        stored = admin.ok("POST", f"/collections/{collection}/documents", files=files)["items"]

        def progress():
            return admin.ok("GET", f"/collections/{collection}")

        eventually(lambda: progress()["document_count"] > 11, pause=0.005)
        assert progress()["processing_count"], "the import was over before the kill"
        portal.stop(signal.SIGKILL)

        portal.start()
        greyling("backup", tmp_path / "backup.zip", "--data", portal.data)  # while it catches up
        total = 10 + RECORDS + 1
        whole = {
            "documents": total,
            "rows": total,
            "indexed": total,
            "statuses": {"ready"},
            "decided": sorted(decided),
        }
        assert state_of(portal.admin, collection, review) == whole
    finally:
        portal.stop()

    greyling("restore", tmp_path / "backup.zip", "--data", tmp_path / "second" / "data")
    restored = Portal(tmp_path / "second", **quick)
    try:
        assert state_of(restored.admin, collection, review) == whole
        assert restored.admin.get(f"/sources/{stored[1]['id']}/original").content == paper
        assert decide_next(restored.admin, review) not in decided
    finally:
        restored.stop()
