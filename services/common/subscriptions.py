"""Handing a service its events."""

import logging
from base64 import b64decode, b64encode
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import sqlalchemy as sa

from . import events, jobs
from .database import Database
from .errors import InvalidInput
from .events import Event, EventHandlers, outbox
from .loops import Loop
from .tracing import trace_id

log = logging.getLogger(__name__)

_KINDS: dict[str, Any] = {kind.__name__: kind for kind in Event.__args__}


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
        failed = [delivery for delivery in deliveries if not self._try(delivery)]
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


# How events reach a subscription: the threads that bring them.
Transport = Callable[[Subscription], list[Loop]]


def straight_from_outbox(subscription: Subscription) -> list[Loop]:
    """The transport of an embedded portal."""
    waiting = sa.select(*outbox.c[Delivery._fields]).where(events.awaiting(subscription.service))

    def deliver() -> bool:
        with subscription.database.read() as tx:
            rows = tx.execute(waiting.order_by(outbox.c.id).limit(50)).all()
        if rows:
            subscription.take([Delivery(*row) for row in rows])
        return bool(rows)

    loop = Loop(f"{subscription.service} events", deliver)
    subscription.database.listen(events.CHANNEL, loop.wake)
    return [loop]
