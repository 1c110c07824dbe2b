"""Choosing a sitting's questions."""

import random
from bisect import bisect_left
from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa
from sqlalchemy import Connection

from greyling_proto.v1.ingest_pb2 import Document

from ...common.database import upsert
from .. import worker
from ..tagging.questions import Selection
from ..tagging.sentences import Span
from ..tagging.study import Condition
from . import encoded, history, models, setups, tagging, texts
from .resources import TIMEOUT_SECONDS, Resources
from .setups import Setup
from .sittings import question_id
from .tables import answers, documents, questions, sittings, taggings
from .tasks import Ask

_FOR_A_DOCUMENT = 10
_FOR_THE_QUEUE = 25  # or fewer, if they would show more than 50 mentions
# What the queue is chosen from, drawn anew each time, so that choosing takes a few seconds.
_POOL_PAPERS = 12
_POOL_RECORDS = 40
_POOL_SENTENCES = 1000


def ask(ner: Resources, job: Ask) -> None:
    key = {"collection_id": job.collection_id, "scope": job.document_id, "condition": job.condition}
    with ner.database.read() as tx:
        if tx.execute(sittings.select().filter_by(**key, stale=False)).first():
            return  # a page that polls asks again while the first job runs
    setup = setups.get(ner, job.collection_id)
    selection = Condition(job.condition).selection if job.condition else Selection.VARIED
    pool = [job.document_id] if job.document_id else _draw(ner, setup)
    rows, revisions = [], {}
    if pool and selection and setup.types:
        tagging.open_records(ner, setup, pool)
        # A question shows what its document shows, so the model must have read that.
        if unread := pool if job.document_id else sorted(set(pool) - _doubts(ner, pool).keys()):
            tagging.tag_at_once(ner, job.collection_id, unread)
        read = texts.read(ner, pool)
        rows, revisions = (
            _choose(ner, setup, job, selection, read),
            {d.id: d.revision for d in read},
        )
    with ner.database.write() as tx:
        present = sa.select(*documents.c["id", "revision"]).where(documents.c.id.in_(revisions))
        unchanged = {row.id for row in tx.execute(present) if row.revision == revisions[row.id]}
        kept = [row for row in rows if row["document_id"] in unchanged]
        ids = _store(tx, kept)
        upsert(tx, sittings, [key | {"question_ids": ids, "stale": len(kept) < len(rows)}])


def _store(tx: Connection, rows: list[dict[str, Any]]) -> list[str]:
    """A wording that is already a question on another document stays that document's."""
    known = sa.select(*questions.c["id", "document_id"])
    known = known.where(questions.c.id.in_([row["id"] for row in rows]))
    owners = {row.id: row.document_id for row in tx.execute(known)}
    own = [row for row in rows if owners.get(row["id"]) in (None, row["document_id"])]
    upsert(tx, questions, own)
    return [row["id"] for row in own]


def _draw(ner: Resources, setup: Setup) -> list[str]:
    """Papers that have been tagged and, where those are few, records to make up the pool."""
    mine = sa.select(documents.c.id).filter_by(collection_id=setup.collection_id)
    papers = mine.filter_by(record=False).order_by(sa.func.random())
    tagged = papers.where(sa.exists().where(taggings.c.document_id == documents.c.id))
    records = mine.filter_by(record=True).order_by(sa.func.random())
    with ner.database.read() as tx:
        drawn = list(tx.scalars(tagged.limit(_POOL_PAPERS))) or list(tx.scalars(papers.limit(1)))
        room = _POOL_RECORDS * (_POOL_PAPERS - len(drawn)) // _POOL_PAPERS
        return drawn + list(tx.scalars(records.limit(room)))


def _choose(
    ner: Resources, setup: Setup, job: Ask, selection: Selection, read: Sequence[Document]
) -> list[dict[str, Any]]:
    model = models.live(ner, setup, job.condition, urgent=True)
    pool = encoded.within_reach(ner, model.encoder, read)
    with ner.database.read() as tx:
        dealt_with = history.standing(job.collection_id, answers.c.text).distinct()
        asked = list(tx.scalars(dealt_with.where(history.given_under(job.condition))))
        elsewhere = sa.select(questions.c.text).where(
            questions.c.collection_id == job.collection_id,
            questions.c.condition == job.condition,
            questions.c.document_id.not_in([document.id for document in read]),
        )
        asked += tx.scalars(elsewhere)
    # The stored doubts are those of the collection's own model, so a study can't use them.
    doubts = {} if job.condition else _doubts(ner, [document.id for document in read])
    share = _POOL_SENTENCES // max(len(read), 1)
    candidates = [
        (text, _candidates(len(text.bounds), doubts.get(document.id, []), share))
        for document, text in zip(read, pool, strict=True)
    ]
    count = _FOR_A_DOCUMENT if job.document_id else _FOR_THE_QUEUE
    arguments = candidates, asked, count, selection, setup.vocabulary, model.file
    chosen = ner.workers(urgent=True).run(worker.choose, *arguments, timeout=TIMEOUT_SECONDS)
    return [_row(read[n], *pool[n].bounds[at], spans, job.condition) for n, at, spans in chosen]


def _doubts(ner: Resources, document_ids: list[str]) -> dict[str, list[int]]:
    """For each document that the model has read, its sentences from the least certain on."""
    stored = sa.select(*taggings.c["document_id", "doubts"])
    with ner.database.read() as tx:
        rows = tx.execute(stored.where(taggings.c.document_id.in_(document_ids)))
        return {row.document_id: row.doubts for row in rows if row.doubts}


def _candidates(sentences: int, doubts: list[int], share: int) -> list[int]:
    order = doubts if len(doubts) == sentences else random.sample(range(sentences), sentences)
    return sorted(order[:share])


def _row(
    document: Document, start: int, end: int, spans: list[Span], condition: str
) -> dict[str, Any]:
    text = document.text.content[start:end]
    return {
        "id": question_id(document.collection_id, condition, text),
        "collection_id": document.collection_id,
        "document_id": document.id,
        "condition": condition,
        "sentence": bisect_left(document.text.starts, start),
        "start": start,
        "text": text,
        "suggested": [(span.start, span.end, span.type) for span in spans],
    }
