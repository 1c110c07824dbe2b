"""The outbox. An event commits with the change that it reports, and is delivered at least once.

Its row stays until every subscriber has handled it, however it travels to them.
"""

import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import sqlalchemy as sa
from sqlalchemy import Connection

from greyling_proto.v1 import events_pb2 as pb

from .batches import batched
from .database import Serial, metadata, notify
from .tracing import trace_id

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

SUBSCRIBERS = ("ingest", "learner", "ner", "search")
CHANNEL = "events"

outbox = sa.Table(
    "outbox",
    metadata,
    sa.Column("id", Serial, primary_key=True),
    sa.Column("kind", sa.String, nullable=False),
    sa.Column("collection_id", sa.String, nullable=False),
    sa.Column("payload", sa.LargeBinary, nullable=False),
    sa.Column("created", sa.Float, nullable=False, default=time.time),
    sa.Column("trace_id", sa.String, nullable=False, default=lambda: trace_id.get()),
    # When a relay may next send it to Kafka.
    sa.Column("relay_after", sa.Float, nullable=False, default=0, index=True),
    *(
        sa.Column(f"awaits_{name}", sa.Boolean, nullable=False, default=True)
        for name in SUBSCRIBERS
    ),
    sqlite_autoincrement=True,
)


def publish(tx: Connection, event: Event) -> None:
    """Adds the event to `tx`: as several, if it names more documents than one may."""
    row = {"kind": type(event).__name__, "collection_id": event.collection_id}
    for payload in _payloads(event):
        tx.execute(outbox.insert().values(**row, payload=payload))
    notify(tx, CHANNEL)


def _payloads(event: Event) -> list[bytes]:
    if not isinstance(event, DocumentEvent) or not event.document_ids:
        return [event.SerializeToString()]
    part, payloads = type(event).FromString(event.SerializeToString()), []
    for ids in batched(event.document_ids):
        part.document_ids[:] = ids
        payloads.append(part.SerializeToString())
    return payloads


def awaiting(service: str) -> sa.Column[bool]:
    return outbox.c[f"awaits_{service}"]


def acknowledge(tx: Connection, service: str, event_ids: Sequence[int]) -> None:
    these = outbox.c.id.in_(event_ids)
    tx.execute(outbox.update().where(these).values({awaiting(service): False}))
    tx.execute(outbox.delete().where(these, *(~awaiting(name) for name in SUBSCRIBERS)))
