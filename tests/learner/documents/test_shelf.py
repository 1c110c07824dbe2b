import json
import shutil
import signal
from functools import partial

import numpy as np
import pytest

from greyling.learner.documents.shelf import Shelf, spill
from greyling.learner.documents.stamps import Stamp
from greyling.learner.ranking import Corpus, Passage, Ranker
from tests.learner.invented import corpus_of, documents, passage, teach, tiny_transformer
from tests.portal import Portal, eventually
from tests.records import records
from tests.reviews import Review

ENCODED = documents(120)
BARE = {id_: Passage(document.sentences) for id_, document in documents(40, seed=1).items()}
STAMP = Stamp("encoder", documents=5000, wording=7, encoded=1000)


def shelve(shelf, passages):
    corpus = Corpus()
    corpus.add(passages)
    with shelf.draft() as draft:
        corpus.publish(gather=partial(spill, draft))
        shelf.keep(draft, corpus.features, STAMP)
    return corpus


def order(corpus, method):
    ranker = Ranker(corpus, method)
    ranker.seek([passage(["Timber platform on the lake shore."])])
    teach(ranker, corpus.features.ids[:30])
    return ranker.order()


@pytest.mark.parametrize("method", ["blend", "roberta-certainty", "tfidf-certainty"])
@pytest.mark.parametrize("passages", [BARE | ENCODED, BARE], ids=["partly encoded", "not encoded"])
def test_features_rank_alike_from_memory_from_files_and_after_a_restart(tmp_path, passages, method):
    spilled, restarted = shelve(Shelf(tmp_path), passages), Corpus()
    restarted.features, stamp = Shelf(tmp_path).take(STAMP._replace(encoded=2000))

    assert stamp == STAMP
    assert order(corpus_of(passages), method) == order(spilled, method) == order(restarted, method)


@pytest.mark.parametrize("change", [{"wording": 8}, {"encoder": "other"}])
def test_features_of_other_texts_or_vectors_are_erased(tmp_path, change):
    shelve(shelf := Shelf(tmp_path / "shelf"), ENCODED)
    assert shelf.take(STAMP._replace(**change)) is None
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "name", ["values", "columns", "lengths", "dense", "pooled", "space", "label"]
)
def test_a_file_that_is_cut_short_is_not_believed(tmp_path, name):
    shelve(shelf := Shelf(tmp_path), ENCODED)
    [path] = tmp_path.glob(f"*/{name}")
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    assert shelf.take(STAMP) is None


def test_columns_that_lie_outside_the_rows_are_not_believed(tmp_path):
    shelve(shelf := Shelf(tmp_path), ENCODED)
    [path] = tmp_path.glob("*/columns")
    (np.fromfile(path, "<i4") + 2**30).tofile(path)
    assert shelf.take(STAMP) is None


def test_a_replica_ranks_from_files_that_have_no_names():
    assert order(shelve(Shelf(None), ENCODED), "blend") == order(corpus_of(ENCODED), "blend")
    assert Shelf(None).take(STAMP) is None


@pytest.mark.parametrize(
    ("built", "now", "will_do"),
    [
        (STAMP, {"encoded": 1100}, True),
        (STAMP, {"encoded": 1300}, False),
        (STAMP, {"encoded": 999}, False),
        (STAMP, {"wording": 8}, False),
        (STAMP._replace(encoded=4999), {"encoded": 5000}, False),
        (STAMP._replace(documents=900, encoded=800), {"encoded": 801}, False),
    ],
)
def test_only_a_large_collection_in_mid_encoding_waits_for_more_vectors(built, now, will_do):
    assert built.will_do_for(built._replace(**now)) == will_do


@pytest.fixture
def own_portal(tmp_path):
    encoder = tiny_transformer(tmp_path / "encoder")
    portal = Portal(tmp_path, GREYLING_SENTENCE_ENCODER=str(encoder))
    yield portal
    portal.stop()


def test_features_outlast_a_restart_and_a_lack_of_room_but_not_their_documents(own_portal):
    portal, features = own_portal, own_portal.data / "features"
    review = Review.of(portal.admin, records=[], question="Piles in the lake?")
    portal.admin.upload(review.collection, {"export.csv": records(1003)})
    review.settle()
    ranked = [row["document_id"] for row in review.rows()]
    [label] = features.glob("*/*/label")
    built_at = label.stat().st_mtime_ns

    portal.stop(signal.SIGKILL)
    (features / "deleted" / label.parent.name).mkdir(parents=True)
    portal.start()
    review = review.as_(portal.admin)
    assert review.next()["id"] == ranked[0]
    assert [row["document_id"] for row in review.rows()] == ranked
    assert (list(features.glob("*/*")), label.stat().st_mtime_ns) == ([label.parent], built_at)

    portal.admin.ok("DELETE", f"/documents/{ranked[0]}")
    review.settle()
    assert set(json.loads(label.read_text())[1]) == set(ranked[1:])

    shutil.rmtree(features)
    features.touch()  # so that nothing can be written there
    review.add([{"title": "Piles in the lake?", "abstract": "Piles in the lake?"}])
    assert "Piles in the lake?" in [row["title"] for row in review.rows()[:20]]

    features.unlink()
    portal.admin.ok("DELETE", f"/documents/{ranked[1]}")
    eventually(label.exists)
    portal.admin.ok("DELETE", f"/collections/{review.collection}")
    eventually(lambda: not list(features.iterdir()))
