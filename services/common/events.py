"""The outbox. An event commits with the change that it reports, and is delivered at least once."""

import logging
from base64 import b64decode, b64encode
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa
from sqlalchemy import Connection, Row

from greyling_proto.v1 import events_pb2 as pb

from . import jobs
from .batches import batched
from .database import Database, insert_new, metadata, notify
from .loops import Loop

log = logging.getLogger(__name__)

DocumentEvent = (
    pb.DocumentsExtracted
    | pb.DocumentsChanged
    | pb.DocumentsDeleted
    | pb.Decided
    | pb.Answered
    | pb.Tagged
)
Event = DocumentEvent | pb.CollectionChanged | pb.CollectionDeleted | pb.ReviewDeleted
EventHandlers = Mapping[type[Event], Callable[[Any], None]]

_CHANNEL = "events"

outbox = sa.Table(
    "outbox",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("kind", sa.String, nullable=False),
    sa.Column("collection_id", sa.String, nullable=False),
    sa.Column("payload", sa.LargeBinary, nullable=False),
    sqlite_autoincrement=True,  # cursors rely on an id never being used again
)

cursors = sa.Table(
    "outbox_cursors",
    metadata,
    sa.Column("service", sa.String, primary_key=True),
    sa.Column("handled_up_to", sa.Integer, nullable=False),
)


def publish(tx: Connection, event: Event) -> None:
    """Adds the event to `tx`: as several, if it names more documents than one may."""
    row = {"kind": type(event).__name__, "collection_id": event.collection_id}
    for payload in _payloads(event):
        tx.execute(outbox.insert().values(**row, payload=payload))
    notify(tx, _CHANNEL)


def _payloads(event: Event) -> list[bytes]:
    if not isinstance(event, DocumentEvent) or not event.document_ids:
        return [event.SerializeToString()]
    part, payloads = type(event).FromString(event.SerializeToString()), []
    for ids in batched(event.document_ids):
        part.document_ids[:] = ids
        payloads.append(part.SerializeToString())
    return payloads


def unhandled(tx: Connection, service: str, collection_id: str) -> int:
    return tx.execute(
        sa.select(sa.func.count()).where(
            _unseen_by(service), outbox.c.collection_id == collection_id
        )
    ).scalar_one()


@dataclass(frozen=True)
class HandleEvent(jobs.Job):
    """An event whose handler failed. As a job it is retried or parked, and the rest flow on."""

    kind: str
    payload: str


class Subscription:
    """Hands one service its events, in order."""

    def __init__(self, database: Database, service: str, handlers: EventHandlers) -> None:
        self._database = database
        self._service = service
        self._handlers = {kind.__name__: (kind, handler) for kind, handler in handlers.items()}
        self.loop = Loop(f"{service} events", self._deliver)
        database.listen(_CHANNEL, self.loop.wake)
        with database.write() as tx:
            insert_new(tx, cursors, [{"service": service, "handled_up_to": 0}])

    def handle_again(self, job: HandleEvent) -> None:
        self._handle(job.kind, b64decode(job.payload))

    def _deliver(self) -> bool:
        with self._database.read() as tx:
            unseen = outbox.select().where(_unseen_by(self._service)).order_by(outbox.c.id)
            rows = tx.execute(unseen.limit(50)).all()
        if not rows:
            return False
        failed = [row for row in rows if not self._try(row)]
        with self._database.write() as tx:
            for row in failed:
                job = HandleEvent(row.collection_id, row.kind, b64encode(row.payload).decode())
                jobs.add(tx, job, jobs.Priority.WAITING, service=self._service)
            self._advance(tx, rows[-1].id)
        return True

    def _try(self, row: Row[Any]) -> bool:
        try:
            self._handle(row.kind, row.payload)
        except Exception as error:
            log.warning("%s will handle a %s again: %r", self._service, row.kind, error)
            return False
        return True

    def _handle(self, kind: str, payload: bytes) -> None:
        if kind in self._handlers:
            event_type, handler = self._handlers[kind]
            handler(event_type.FromString(payload))

    def _advance(self, tx: Connection, event_id: int) -> None:
        mine = cursors.c.service == self._service
        tx.execute(cursors.update().where(mine).values(handled_up_to=event_id))
        seen_by_all = sa.select(sa.func.min(cursors.c.handled_up_to)).scalar_subquery()
        tx.execute(outbox.delete().where(outbox.c.id <= seen_by_all))


def _unseen_by(service: str) -> sa.ColumnElement[bool]:
    cursor = sa.select(cursors.c.handled_up_to).where(cursors.c.service == service)
    return outbox.c.id > cursor.scalar_subquery()
