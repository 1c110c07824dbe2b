"""The jobs that give documents and reviews their sentence vectors."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

import numpy as np
import sqlalchemy as sa
from safetensors.numpy import save
from sqlalchemy import Connection

from greyling_proto.v1.embedder_pb2 import EncodeSentencesRequest, Matrix

from ...common import jobs
from ...common.batches import batched
from ...common.jobs import Priority
from ...common.rpc import joined
from ...common.service import Platform
from ..ranking.passage import Vectors
from ..reviews import terms
from ..settings import LearnerSettings
from ..tables import collections, documents, entries, reviews
from ..tasks import CatchUp, CheckEncoder, Encode, PruneShard, RefreshHbm
from . import shards
from .passages import passage_of
from .registry import next_change

# A few seconds of work, so that other jobs get their turn and a kill loses little.
_SHARD_SENTENCES = 2000
_SHARD_DOCUMENTS = 200
# In documents. Fewer are encoded within a minute, and need not wait for others' uploads.
_GIVES_WAY_ABOVE = 2000
# The first call may have to download the model.
_DEADLINE_SECONDS = 1800


class Encoding:
    def __init__(self, platform: Platform, settings: LearnerSettings) -> None:
        self._database = platform.database
        self._blobs = platform.blobs
        self._peers = platform.peers
        self._ahead = platform.storing, platform.indexing
        self._settings = settings

    def check_all(self) -> None:
        """For a start, since the settings may have changed. Ingest can't be asked just yet."""
        with self._database.write() as tx:
            encoded = sa.select(collections.c.id).where(collections.c.encoder != "")
            for collection_id in tx.scalars(encoded).all():
                jobs.add(tx, CheckEncoder(collection_id))

    def check(self, job: CheckEncoder) -> None:
        """`Encode` would do too, but it ends by loading every review into memory."""
        wanted = self._wanted_encoder(job.collection_id)
        with self._database.write() as tx:
            live = tx.scalar(sa.select(collections.c.encoder).filter_by(id=job.collection_id))
            if live != wanted:
                jobs.add(tx, Encode(job.collection_id), Priority.REVIEW)

    def encode(self, job: Encode) -> None:
        """A new encoder's vectors are built beside the old, which serve until all are there."""
        collection_id = job.collection_id
        with self._database.read() as tx:
            if not terms.ids_in(tx, collection_id):
                return
        is_large = self._peers.collection(collection_id).document_count > _GIVES_WAY_ABOVE
        if is_large and any(work.is_claimed for work in self._ahead):
            with self._database.write() as tx:
                jobs.add(tx, job, Priority.REVIEW, delay=0.5)
            return
        wanted = self._wanted_encoder(collection_id)
        with self._database.write() as tx:
            mine = collections.c.id == collection_id
            unset = collections.update().where(mine, collections.c.encoder == "")
            tx.execute(unset.values(encoder=wanted))
            live = tx.scalar(sa.select(collections.c.encoder).where(mine))
        if live == wanted:
            self._encode_sought(collection_id, wanted)
        if self._encode_shard(collection_id, wanted, "shard" if live == wanted else "next_shard"):
            return
        if live and live != wanted:
            self._switch(collection_id, live, wanted)
        with self._database.write() as tx:
            for review_id in terms.ids_in(tx, collection_id):
                jobs.add(tx, RefreshHbm(collection_id, review_id), Priority.REVIEW)

    def prune(self, job: PruneShard) -> None:
        in_use = sa.select(documents.c.id).where(
            documents.c.collection_id == job.collection_id,
            (documents.c.shard == job.shard) | (documents.c.next_shard == job.shard),
        )
        with self._database.read() as tx:
            document_ids = set(tx.scalars(in_use))
        shards.keep_only(self._blobs, job.shard, document_ids)

    def _wanted_encoder(self, collection_id: str) -> str:
        if self._peers.collection(collection_id).multilingual:
            return self._settings.multilingual_sentence_encoder
        return self._settings.sentence_encoder

    def _encode_sought(self, collection_id: str, encoder: str) -> None:
        stale = reviews.select().filter_by(collection_id=collection_id)
        with self._database.read() as tx:
            rows = tx.execute(stale.where(reviews.c.sought_encoder != encoder)).all()
        for row in rows:
            texts = [passage.sentences for passage in terms.sought(terms.review_of(row))]
            vectors = save({str(at): part for at, part in enumerate(self._vectors(encoder, texts))})
            unchanged = reviews.update().filter_by(id=row.id, version=row.version)
            with self._database.write() as tx:
                tx.execute(unchanged.values(sought_encoder=encoder, sought_vectors=vectors))

    def _encode_shard(self, collection_id: str, encoder: str, column: str) -> bool:
        """Whether there was anything left to encode."""
        with self._database.read() as tx:
            revisions = _missing(tx, collection_id, encoder, column)
        if not revisions:
            return False
        texts = self._read_a_shardful(revisions)
        revisions = {id_: revisions[id_] for id_ in texts}
        shard = shards.key_of(collection_id, encoder, revisions)
        vectors = self._vectors(encoder, list(texts.values()))
        shards.write(self._blobs, shard, dict(zip(texts, vectors, strict=True)))
        with self._database.write() as tx:
            values = {column: shard, "change": next_change(tx, collection_id)}
            as_read = sa.tuple_(documents.c.id, documents.c.revision).in_(revisions.items())
            stored = documents.update().where(documents.c.id.in_(revisions), as_read).values(values)
            if tx.execute(stored).rowcount < max(len(revisions), 1):
                jobs.add(tx, PruneShard(collection_id, shard), Priority.REVIEW)
            jobs.add(tx, CatchUp(collection_id), Priority.REVIEW)
            # With nothing read, ingest is ahead of us, and its event is on the way.
            jobs.add(tx, Encode(collection_id), Priority.REVIEW, delay=0 if texts else 1)
        return True

    def _read_a_shardful(self, revisions: dict[str, str]) -> dict[str, Sequence[str]]:
        texts: dict[str, Sequence[str]] = {}
        for ids in batched(revisions, 25):  # they may be whole books
            for document in self._peers.documents(ids, with_text=True):
                if document.revision == revisions[document.id]:
                    texts[document.id] = passage_of(document).sentences
                if sum(map(len, texts.values())) >= _SHARD_SENTENCES:
                    return texts
        return texts

    def _vectors(self, encoder: str, texts: Sequence[Sequence[str]]) -> list[Vectors]:
        sentences = [sentence for text in texts for sentence in text]
        parts = [self._call(encoder, batch) for batch in batched(sentences, 1000)]
        rows = np.concatenate(parts) if parts else np.empty((0, 0), np.float16)
        return [rows[start:end] for start, end in pairwise([0, *accumulate(map(len, texts))])]

    def _call(self, encoder: str, sentences: list[str]) -> Vectors:
        request = EncodeSentencesRequest(model=encoder, texts=[text[:1000] for text in sentences])
        stream = self._peers.embedder.EncodeSentences(request, timeout=_DEADLINE_SECONDS)
        matrix = joined(stream, Matrix)
        return np.frombuffer(matrix.values, "<f2").reshape(-1, matrix.columns)

    def _switch(self, collection_id: str, old: str, new: str) -> None:
        built = documents.c.next_shard.startswith(shards.folder_of(collection_id, new))
        with self._database.write() as tx:
            tx.execute(
                documents.update()
                .filter_by(collection_id=collection_id)
                .values(shard=sa.case((built, documents.c.next_shard), else_=""), next_shard="")
                .values(change=next_change(tx, collection_id))
            )
            tx.execute(collections.update().filter_by(id=collection_id).values(encoder=new))
            jobs.add(tx, CatchUp(collection_id), Priority.REVIEW)
            jobs.add(tx, Encode(collection_id), Priority.REVIEW)
        self._blobs.delete(shards.folder_of(collection_id, old))


def _missing(tx: Connection, collection_id: str, encoder: str, column: str) -> dict[str, str]:
    """The revisions of some documents that lack vectors. The ranker learns from decided ones."""
    lacking = documents.c.shard == ""
    if column == "next_shard":
        lacking = ~documents.c.next_shard.startswith(shards.folder_of(collection_id, encoder))
    query = (
        sa.select(documents.c.id, documents.c.revision)
        .where(documents.c.collection_id == collection_id, documents.c.revision != "", lacking)
        .where(documents.c.duplicate_of == "")
        .limit(_SHARD_DOCUMENTS)
    )
    decided = query.where(sa.exists().where(entries.c.document_id == documents.c.id))
    found = [*tx.execute(decided), *tx.execute(query)][:_SHARD_DOCUMENTS]
    return {row.id: row.revision for row in found}
