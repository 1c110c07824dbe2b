"""A portal under measurement, and the steps that fill one."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import psutil
import sqlalchemy as sa

from benchmarks.records import QUESTION
from greyling.cli.adapters import blobs_of, open_database
from greyling.cli.settings import read_settings
from greyling.common.batches import batched
from greyling.ingest.reading.sentences import split_sentences
from greyling.learner.documents import shards
from greyling.learner.documents.registry import next_change
from greyling.learner.tables import documents
from tests.portal import Person, Portal, eventually
from tests.reviews import Review

HOUR = 3600
_DIMENSIONS = 384


class Watched(Portal):
    """Keeps the greatest resident memory that all its processes have held at once."""

    peak_bytes = 0

    def start(self) -> None:
        super().start()
        threading.Thread(target=self._watch, args=[self.process], daemon=True).start()

    def _watch(self, process) -> None:
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                main = psutil.Process(process.pid)
                held = sum(each.memory_info().rss for each in [main, *main.children(True)])
                self.peak_bytes = max(self.peak_bytes, held)
            time.sleep(0.25)


@contextmanager
def new_portal() -> Iterator[Watched]:
    with TemporaryDirectory() as folder:
        portal = Watched(folder)
        try:
            yield portal
        finally:
            portal.stop()


def upload(person: Person, collection: str, path: Path) -> str:
    """Returns the source's id, once all of it is stored."""
    base = f"/collections/{collection}"
    with path.open("rb") as file:
        [source] = person.ok("POST", f"{base}/documents", files={"file": file})["items"]
    eventually(lambda: not person.ok("GET", base)["processing_count"], HOUR, pause=0.25)
    return source["id"]


def start_review(person: Person, collection: str, **terms: object) -> Review:
    terms = {"question": QUESTION} | terms
    return Review(person, person.ok("POST", f"/collections/{collection}/reviews", terms)["id"])


def stop_and_give_vectors(portal: Portal, collection: str) -> None:
    """Random ones, since a million sentences take half an hour to encode."""
    listed = portal.admin.items(f"/collections/{collection}/documents", limit=1000)
    lengths = {item["id"]: 1 + len(split_sentences(item["abstract"])) for item in listed}
    portal.stop()
    settings, noise = read_settings(data=portal.data), np.random.default_rng(0)
    with open_database(settings) as database, database.write() as tx:
        change = next_change(tx, collection)
        for ids in batched(lengths, 200):
            shard = shards.key_of(collection, settings.sentence_encoder, dict.fromkeys(ids, ""))
            vectors = {id_: noise.standard_normal((lengths[id_], _DIMENSIONS), "f4") for id_ in ids}
            halved = {id_: rows.astype("f2") for id_, rows in vectors.items()}
            shards.write(blobs_of(settings), shard, halved)
            chosen = sa.update(documents).where(documents.c.id.in_(ids))
            tx.execute(chosen.values(shard=shard, change=change))
