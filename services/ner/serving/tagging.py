"""Tagging documents, by need: the model reads full texts, and records once they are opened."""

from collections.abc import Sequence
from dataclasses import replace

import sqlalchemy as sa

from greyling_proto.v1 import ner_pb2 as pb
from greyling_proto.v1.ingest_pb2 import Document

from ...common import jobs
from ...common.ids import collection_of
from .. import worker
from ..worker import Tagged, Text
from . import arrivals, mentions, models, setups, texts, word_vectors
from .resources import TIMEOUT_SECONDS, Resources, folder_of
from .setups import Setup
from .tables import documents
from .tasks import Sweep, TagDocument

# Records in one slice of a sweep: a few seconds of the encoder, or one of the gazetteers.
_RECORDS_READ = 32
_RECORDS_LOOKED_UP = 250


def read_mentions(ner: Resources, document_id: str, *, opened: bool) -> pb.Mentions:
    setup = setups.get(ner, collection_of(document_id))
    if state := arrivals.state_without_tagging(ner, setup, document_id):
        return pb.Mentions(state=state)
    stale = hurry(ner, setup, document_id) if opened else _is_stale(ner, document_id)
    with ner.database.read() as tx:
        tagging = mentions.read(tx, [document_id]).get(document_id, pb.Tagging())
    return pb.Mentions(
        state=pb.STATE_PENDING if stale else pb.STATE_READY,
        revision=tagging.revision,
        items=tagging.mentions,
        entities=tagging.entities,
    )


def hurry(ner: Resources, setup: Setup, document_id: str) -> bool:
    """Puts a document that someone has opened first in line, and says whether it is in line."""
    open_records(ner, setup, [document_id])
    if stale := _is_stale(ner, document_id):
        with ner.database.write() as tx:
            jobs.add(tx, TagDocument(setup.collection_id, document_id), jobs.Priority.WAITING)
    return stale


def open_records(ner: Resources, setup: Setup, document_ids: Sequence[str]) -> None:
    unopened = (documents.c.id.in_(document_ids), documents.c.record, ~documents.c.opened)
    with ner.database.read() as tx:
        if tx.execute(documents.select().where(*unopened)).first() is None:
            return
    with ner.database.write() as tx:
        if not setup.tag_records:
            setups.mark_stale(tx, *unopened)
            jobs.add(
                tx, Sweep(setup.collection_id), delay=60
            )  # in case the caller never gets to it
        tx.execute(documents.update().where(*unopened).values(opened=True))


def sweep(ner: Resources, job: Sweep) -> None:
    setup = setups.get(ner, job.collection_id)
    stale = sa.select(documents.c.id).filter_by(collection_id=job.collection_id, stale=True)
    size = _RECORDS_READ if setup.tag_records else _RECORDS_LOOKED_UP
    with ner.database.read() as tx:
        # At random, so that a paper that keeps failing does not hold up the others.
        ids = tx.scalars(stale.filter_by(record=False).order_by(sa.func.random()).limit(1)).all()
        ids = ids or tx.execute(stale.filter_by(record=True).limit(size)).scalars().all()
    if ids:
        with ner.indexing.claim(len(ids)):
            tag(ner, job.collection_id, ids, urgent=False)
        with ner.database.write() as tx:
            jobs.add(tx, job)


def tag(ner: Resources, collection_id: str, document_ids: Sequence[str], *, urgent: bool) -> None:
    """Tags those of the documents that are stale."""
    with ner.lock(document_ids[0]):
        with ner.database.read() as tx:
            stale = documents.select().where(documents.c.id.in_(document_ids), documents.c.stale)
            rows = {row.id: row for row in tx.execute(stale)}
        if not rows:
            return
        setup = setups.get(ner, collection_id)  # after the editions, so it is no older than they
        read = texts.read(ner, rows)
        unopened = {id_ for id_, row in rows.items() if row.record and not row.opened}
        shallow = [
            d for d in read if not setup.types or (d.id in unopened and not setup.tag_records)
        ]
        found = _look_up(ner, setup, shallow, urgent)
        found |= _read_with_model(ner, setup, [d for d in read if d.id not in found], urgent)
        mentions.store(ner, setup, read, found, {id_: row.edition for id_, row in rows.items()})
        arrivals.leave_out(ner, [row for id_, row in rows.items() if id_ not in found])


def with_vectors(
    ner: Resources, encoder: str, read: Sequence[Document], *, urgent: bool
) -> list[Text]:
    bare = [texts.text_of(document) for document in read]
    groups = [
        (folder_of(d.collection_id, d.id), [text.content[start:end] for start, end in text.bounds])
        for d, text in zip(read, bare, strict=True)
    ]
    vectors = word_vectors.stored(ner, encoder, groups, urgent=urgent)
    arrivals.erase_if_deleted(ner, [document.id for document in read])
    return [replace(text, vectors=stored) for text, stored in zip(bare, vectors, strict=True)]


def _look_up(ner: Resources, setup: Setup, read: list[Document], urgent: bool) -> dict[str, Tagged]:
    if not read:
        return {}
    arguments = [texts.text_of(document) for document in read], setup.vocabulary
    tagged = ner.workers(urgent=urgent).run(worker.look_up, *arguments, timeout=TIMEOUT_SECONDS)
    return dict(zip((document.id for document in read), tagged, strict=True))


def _read_with_model(
    ner: Resources, setup: Setup, read: list[Document], urgent: bool
) -> dict[str, Tagged]:
    if not read:
        return {}
    model = models.live(ner, setup, "", urgent=urgent)
    arguments = with_vectors(ner, model.encoder, read, urgent=urgent), setup.vocabulary, model.file
    tagged = ner.workers(urgent=urgent).run(worker.tag, *arguments, timeout=TIMEOUT_SECONDS)
    return dict(zip((document.id for document in read), tagged, strict=True))


def _is_stale(ner: Resources, document_id: str) -> bool:
    with ner.database.read() as tx:
        return bool(tx.execute(sa.select(documents.c.stale).filter_by(id=document_id)).scalar())
