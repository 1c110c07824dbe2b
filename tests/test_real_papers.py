import re
from collections import Counter

from tests.ner.serving.papers import mentions, new_collection


def test_every_real_pdf_can_be_screened_tagged_and_found(corpus, admin):
    papers = {path.name: path.read_bytes() for path in (corpus / "files" / "pdf").glob("*.pdf")}
    collection = new_collection(admin)
    documents = admin.upload(collection, papers)
    assert [document["status"] for document in documents] == ["ready"] * len(papers)

    review = admin.ok("POST", f"/collections/{collection}/reviews", {"question": "Flint tools"})[
        "id"
    ]
    screened = []
    while (step := admin.ok("GET", f"/reviews/{review}/next"))["state"] != "finished":
        if step["document"]:
            screened.append(step["document"]["id"])
            decision = "relevant" if len(screened) < 3 else "irrelevant"
            admin.ok(
                "POST",
                f"/reviews/{review}/decisions",
                {"document_id": screened[-1], "decision": decision},
            )
    assert sorted(screened) == sorted(document["id"] for document in documents)
    admin.ok("DELETE", f"/reviews/{review}")

    admin.settle(collection, "search")
    for document in documents:
        text = admin.ok("GET", f"/documents/{document['id']}", params={"text": True})["text"][
            "content"
        ]
        [(word, _)] = Counter(re.findall(r"\b[^\W\d]{5,}\b", text)).most_common(1)
        hits = admin.items("/search", q=word, collection=collection)
        assert document["id"] in [hit["id"] for hit in hits], (document["source_name"], word)
    for document in documents:
        types = {mention["type"] for mention in mentions(admin, document["id"])}
        assert not document["source_name"].startswith("arch_") or "place" in types
    admin.ok("DELETE", f"/collections/{collection}")
