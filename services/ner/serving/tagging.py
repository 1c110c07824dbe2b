"""Tagging documents, by need: the model reads full texts, and records once they are opened."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa
from sqlalchemy import Row

from greyling_proto.v1 import ner_pb2 as pb
from greyling_proto.v1.ingest_pb2 import Document

from ...common import jobs
from ...common.ids import collection_of
from .. import worker
from ..worker import Tagged
from . import arrivals, encoded, mentions, models, setups, texts
from .models import Model
from .resources import TIMEOUT_SECONDS, Resources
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
    stale = hurry(ner, setup, document_id) if opened else _stale(ner, [document_id])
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
    if stale := bool(_stale(ner, [document_id])):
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
    # At random, and an opened paper first only once, or one that keeps failing would stop all.
    papers = stale.filter_by(record=False).order_by(documents.c.opened.desc(), sa.func.random())
    with ner.database.read() as tx:
        paper = tx.scalar(papers.limit(1))
        ids = [paper] if paper else tx.scalars(stale.filter_by(record=True).limit(size)).all()
    if paper:
        with ner.database.write() as tx:
            tx.execute(documents.update().filter_by(id=paper).values(opened=False))
    if ids:
        with ner.indexing.claim(len(ids)):
            _tag(ner, job.collection_id, ids, urgent=False)
        with ner.database.write() as tx:
            jobs.add(tx, job)


def tag_at_once(ner: Resources, collection_id: str, document_ids: Sequence[str]) -> None:
    """For someone who is waiting. A long report is only skimmed, and is the sweep's next."""
    rest, setup = _stale(ner, document_ids), setups.get(ner, collection_id)
    for document in texts.read(ner, list(rest)) if setup.types else ():
        model = models.live(ner, setup, "", urgent=True)
        if encoded.is_out_of_reach(ner, model.encoder, document):
            _skim(ner, setup, model, document, rest.pop(document.id).edition)
            with ner.database.write() as tx:
                tx.execute(documents.update().filter_by(id=document.id).values(opened=True))
                jobs.add(tx, Sweep(collection_id))
    if rest:
        _tag(ner, collection_id, list(rest), urgent=True)


def _tag(ner: Resources, collection_id: str, document_ids: Sequence[str], *, urgent: bool) -> None:
    """Tags those of the documents that are stale."""
    with ner.lock(document_ids[0]):
        if not (rows := _stale(ner, document_ids)):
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


def _stale(ner: Resources, document_ids: Sequence[str]) -> dict[str, Row[Any]]:
    with ner.database.read() as tx:
        stale = documents.select().where(documents.c.id.in_(document_ids), documents.c.stale)
        return {row.id: row for row in tx.execute(stale)}


def _skim(ner: Resources, setup: Setup, model: Model, document: Document, edition: int) -> None:
    with ner.database.read() as tx:
        if mentions.was_read(tx, document):
            return
    arguments = encoded.within_reach(ner, model.encoder, [document]), setup.vocabulary, model.file
    [tagged] = ner.workers(urgent=True).run(worker.tag, *arguments, timeout=TIMEOUT_SECONDS)
    mentions.store_for_now(ner, setup, document, tagged, edition)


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
    arguments = encoded.whole(ner, model.encoder, read, urgent=urgent), setup.vocabulary, model.file
    tagged = ner.workers(urgent=urgent).run(worker.tag, *arguments, timeout=TIMEOUT_SECONDS)
    return dict(zip((document.id for document in read), tagged, strict=True))
