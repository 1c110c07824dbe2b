"""The stored entries of a review. They are only ever added to."""

import time
from collections.abc import Sequence
from dataclasses import asdict, fields, replace

import sqlalchemy as sa
from sqlalchemy import Connection

from greyling_proto.v1 import events_pb2

from ...common.events import publish
from ...common.ids import collection_of
from ..screening.ledger import Entry
from ..tables import documents, entries, reviews
from . import terms

_COLUMNS = entries.c[tuple(field.name for field in fields(Entry))]


def after(tx: Connection, review_id: str, entry_id: int) -> list[Entry]:
    query = sa.select(*_COLUMNS).where(entries.c.review_id == review_id, entries.c.id > entry_id)
    return [Entry(*row) for row in tx.execute(query.order_by(entries.c.id))]


def made_by_request(tx: Connection, review_id: str, request_id: str) -> int | None:
    made = tx.execute(sa.select(*entries.c["review_id", "id"]).filter_by(request_id=request_id))
    return next((row.id for row in made if row.review_id == review_id), None)


def append(
    tx: Connection,
    review_id: str,
    drafts: Sequence[Entry],
    affected: Sequence[str],
    request_id: str = "",
) -> list[Entry]:
    """Numbers and dates the drafts, stores them, and announces the documents `affected`."""
    count = reviews.update().filter_by(id=review_id)
    count = count.values(last_entry=reviews.c.last_entry + len(drafts))
    first = tx.execute(count.returning(reviews.c.last_entry)).scalar_one() - len(drafts) + 1
    made = [
        replace(draft, id=id_, decided_at=time.time()) for id_, draft in enumerate(drafts, first)
    ]
    more = {"review_id": review_id, "request_id": request_id or None}
    tx.execute(entries.insert(), [asdict(entry) | more for entry in made])
    decided = events_pb2.Decided(
        collection_id=collection_of(review_id),
        review_id=review_id,
        document_ids=affected,
        user_id=made[0].user_id,
    )
    publish(tx, decided)
    return made


def import_decisions(tx: Connection, collection_id: str, document_ids: Sequence[str]) -> None:
    """Enters the decisions that came with these documents, once, in each review that uses them."""
    query = sa.select(*documents.c["id", "imported", "duplicate_of"]).order_by(documents.c.id)
    query = query.where(documents.c.id.in_(document_ids), documents.c.imported.is_not(None))
    labelled = tx.execute(query).all()
    for review in terms.all_in(tx, collection_id) if labelled else ():
        if review.use_imported_decisions:
            entered = _imported(tx, review.id, document_ids)
            new = [row for row in labelled if entered.get(row.id) != row.imported["decision"]]
            drafts = [Entry(0, row.id, "", origin="imported", **row.imported) for row in new]
            if drafts:
                groups = {id_ for row in new for id_ in (row.id, row.duplicate_of) if id_}
                append(tx, review.id, drafts, sorted(groups))


def erase_text(tx: Connection, document_ids: Sequence[str]) -> None:
    """The one exception to only adding: what was quoted from a deleted document goes with it."""
    if document_ids:
        quoting = entries.update().where(entries.c.document_id.in_(document_ids))
        tx.execute(quoting.values(reasons=[], note=""))


def _imported(tx: Connection, review_id: str, document_ids: Sequence[str]) -> dict[str, str]:
    query = entries.select().where(entries.c.document_id.in_(document_ids))
    rows = tx.execute(query.filter_by(origin="imported").order_by(entries.c.id))
    return {row.document_id: row.decision for row in rows if row.review_id == review_id}
