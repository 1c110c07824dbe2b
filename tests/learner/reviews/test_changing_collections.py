"""Documents that arrive, leave or turn out to be duplicates while a review is under way."""

from safetensors.numpy import load

from tests.reviews import FEW, IRRELEVANT, RELEVANT, Review, truth


def encoded_documents(portal, review):
    """The ids in the collection's shards, by the folder of their encoder."""
    found = {}
    for shard in portal.data.glob(f"**/learner/{review.collection}/vectors/*/*"):
        found.setdefault(shard.parent, set()).update(load(shard.read_bytes()))
    return list(found.values())


def test_a_review_of_an_empty_collection_takes_documents_as_they_come(admin):
    review = Review.of(admin, [])
    assert review.get("next")["state"] == "finished"
    assert not review.get("progress")["stopping"]["met"]
    review.add(FEW)
    assert len(review.screen()) == len(FEW)


def test_new_documents_are_ranked_by_the_decisions_so_far_and_reopen_the_stopping_test(admin):
    review = Review.of(admin, RELEVANT[:2] + IRRELEVANT[:20])
    review.screen(21)
    assert review.get("progress")["stopping"]["met"]
    review.add(IRRELEVANT[20:] + RELEVANT[-1:])
    assert review.get("progress")["stopping"]["confidence"] < 0.01
    assert truth(review.next()) == "relevant"


def test_a_deleted_document_leaves_the_queue_the_counts_and_the_vectors(portal, admin):
    review = Review.of(admin)
    review.decide(decided := review.next(), reason_sentences=[1])
    opened = review.next()
    review.settle()
    for document in (decided, opened):
        admin.ok("DELETE", f"/documents/{document['id']}")
    review.settle()
    assert review.get("decisions")["total"] == 0
    left = {document["id"] for document in review.screen()}
    assert len(left) == len(review.rows()) == len(FEW) - 2
    assert encoded_documents(portal, review) == [left]


def test_duplicates_are_screened_once_and_share_the_decision(admin):
    paper = RELEVANT[0]
    review = Review.of(admin, [paper, IRRELEVANT[0]])
    review.screen()
    review.add([paper | {"year": "2020"}])
    assert review.next() is None
    report = review.get("report")
    assert (report["identified"], report["duplicates"], report["counts"]["total"]) == (3, 1, 2)
    copies = review.rows(decision="relevant")
    assert [(row["rank"], row["duplicate"]) for row in copies] == [("1", ""), ("1", "yes")]


def test_decisions_in_a_file_count_and_train_unless_the_review_declines_them(admin):
    labelled = [IRRELEVANT[0] | {"included": "1"}, RELEVANT[0] | {"included": "0"}]
    records = labelled + RELEVANT[1:] + IRRELEVANT[1:]
    review = Review.of(admin, records, question="Which?")
    assert "bronze swords" in review.next()["title"]
    review.add([{"title": "Doubtful finds", "abstract": "Nothing is sure.", "decision": "maybe"}])
    counts = review.get("progress")["counts"]
    assert (counts["relevant"], counts["irrelevant"], counts["maybe"]) == (1, 1, 1)

    terms = {"question": "Another?", "use_imported_decisions": False}
    other = admin.ok("POST", f"/collections/{review.collection}/reviews", terms)
    assert Review(admin, other["id"]).get("report")["imported"] == 0
    assert review.get("report")["imported"] == 3


def test_the_statement_counts_failed_and_textless_documents(admin):
    review = Review.of(
        admin, [{"title": "A title alone"}, {"title": "Full", "abstract": "word " * 50}]
    )
    admin.upload(review.collection, {"broken.pdf": b"%PDF-1.7"})
    stopping = review.get("report")["stopping"]
    assert (stopping["failed"], stopping["nearly_textless"]) == (1, 1)


def test_foreign_documents_bring_the_multilingual_encoder_and_decisions_cross_languages(
    portal, admin
):
    review = Review.of(admin, IRRELEVANT[:2], question="Which?")
    review.settle()
    texts = {
        "La dieta dei pescatori": "Gli abitanti del lago mangiavano pesce, orzo e nocciole.",
        "Le monete romane": "Il tesoro contiene monete d'argento coniate dagli imperatori.",
        "Silbermünzen der Kaiserzeit": "Der Schatz wurde von einem römischen Soldaten vergraben.",
        "Gotische Kirchtürme": "Die Glocken wurden im Mittelalter aus Bronze gegossen.",
        "Ernährung am Seeufer": "Die Bewohner aßen vor allem Fisch, Gerste und Haselnüsse.",
    }
    review.add([{"title": title, "abstract": text} for title, text in texts.items()])
    documents = {document["title"]: document for document in review.documents()}
    review.decide(documents["La dieta dei pescatori"], "relevant")
    review.decide(documents["Le monete romane"], "irrelevant")
    assert review.next()["title"] == "Ernährung am Seeufer"
    assert [len(ids) for ids in encoded_documents(portal, review)] == [7]


def test_the_hbm_trains_in_the_background_and_goes_with_its_review(portal, admin):
    review = Review.of(admin, RELEVANT + IRRELEVANT, method="hbm-certainty")
    review.screen(30)
    review.settle()
    models = f"**/learner/{review.collection}/reviews/*/*"
    assert len(list(portal.data.glob(models))) == 1
    assert len(review.screen()) == 2

    admin.ok("DELETE", review.path)
    review.settle()
    assert not list(portal.data.glob(models))
    assert admin.get(f"{review.path}/next").status_code == 404
