"""Handing a service its events."""

import logging
import time
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import sqlalchemy as sa
from google.protobuf.message import DecodeError

from greyling_proto.v1.events_pb2 import Decided, DocumentsExtracted

from . import events, jobs
from .database import Database
from .errors import InvalidInput
from .events import Event, EventHandlers, outbox
from .loops import Loop
from .tracing import trace_id

log = logging.getLogger(__name__)

_KINDS: dict[str, Any] = {kind.__name__: kind for kind in Event.__args__}
_AT_ONCE = 50
_GATHERING_SECONDS = 0.4  # in which further decisions or files come, to be handled together


class Delivery(NamedTuple):
    id: int  # of its row in the outbox
    kind: str
    collection_id: str
    payload: bytes
    trace_id: str


@dataclass(frozen=True)
class HandleEvent(jobs.Job):
    """An event whose handler failed. As a job it is retried or parked, and the rest flow on."""

    kind: str
    payload: str


class Subscription:
    def __init__(self, database: Database, service: str, handlers: EventHandlers) -> None:
        self.database = database
        self.service = service
        self._handlers = handlers

    def take(self, deliveries: Sequence[Delivery]) -> None:
        """Once this returns, each event has been handled or has become a job."""
        failed = [delivery for delivery in _merged(deliveries) if not self._try(delivery)]
        with self.database.write() as tx:
            for delivery in failed:
                trace_id.set(delivery.trace_id)
                job = HandleEvent(
                    delivery.collection_id, delivery.kind, b64encode(delivery.payload).decode()
                )
                jobs.add(tx, job, jobs.Priority.WAITING, service=self.service)
            events.acknowledge(tx, self.service, [delivery.id for delivery in deliveries])

    def handle_again(self, job: HandleEvent) -> None:
        self._handle(job.kind, b64decode(job.payload))

    def _try(self, delivery: Delivery) -> bool:
        trace_id.set(delivery.trace_id)
        try:
            self._handle(delivery.kind, delivery.payload)
        except Exception as error:
            log.warning("%s will handle a %s again: %r", self.service, delivery.kind, error)
            return False
        return True

    def _handle(self, kind: str, payload: bytes) -> None:
        if kind not in _KINDS:
            raise InvalidInput(f"{kind!r} is not a kind of event.")
        event = _KINDS[kind].FromString(payload)
        if handler := self._handlers.get(type(event)):
            handler(event)
            log.info("%s handled an event: %s", self.service, kind)


def _merged(deliveries: Sequence[Delivery]) -> Iterable[Delivery]:
    """A team's decisions, or a folder's files, come many a second. They are handled as one."""
    merged: dict[object, Delivery] = {}
    for position, delivery in enumerate(deliveries):
        key = _run_of(delivery) or position
        if earlier := merged.get(key):  # messages that are joined read as one, with all their ids
            event = _KINDS[delivery.kind].FromString(earlier.payload + delivery.payload)
            event.document_ids[:] = list(dict.fromkeys(event.document_ids))
            delivery = earlier._replace(payload=event.SerializeToString())
        merged[key] = delivery
    return merged.values()


def _run_of(delivery: Delivery) -> tuple[str, str] | None:
    """What an event on a single document shares with those that it may be merged with."""
    if delivery.kind not in (Decided.__name__, DocumentsExtracted.__name__):
        return None
    try:
        event = _KINDS[delivery.kind].FromString(delivery.payload)
    except DecodeError:  # it will be parked, by itself
        return None
    scope = event.review_id if isinstance(event, Decided) else event.collection_id
    return (delivery.kind, scope) if scope and len(event.document_ids) == 1 else None


# How events reach a subscription: the threads that bring them.
Transport = Callable[[Subscription], list[Loop]]


def straight_from_outbox(subscription: Subscription) -> list[Loop]:
    """The transport of an embedded portal."""
    waiting = sa.select(*outbox.c[Delivery._fields]).where(events.awaiting(subscription.service))
    waiting = waiting.order_by(outbox.c.id).limit(_AT_ONCE)

    def deliver() -> bool:
        with subscription.database.read() as tx:
            rows = tx.execute(waiting).all()
        if rows:
            subscription.take([Delivery(*row) for row in rows])
        if len(rows) < _AT_ONCE and _more_are_coming([row.kind for row in rows]):
            time.sleep(_GATHERING_SECONDS)
        return bool(rows)

    loop = Loop(f"{subscription.service} events", deliver)
    subscription.database.listen(events.CHANNEL, loop.wake)
    return [loop]


def _more_are_coming(kinds: list[str]) -> bool:
    return kinds[-1:] == [Decided.__name__] or kinds.count(DocumentsExtracted.__name__) > 1
