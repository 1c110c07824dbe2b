"""The transport of a cluster: the outbox relayed to Kafka, with a consumer group a service."""

import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa
from kafka import KafkaAdminClient, KafkaConsumer, KafkaProducer
from kafka.errors import KafkaError, TopicAlreadyExistsError
from sqlalchemy import Row

from . import events
from .database import Database
from .errors import Unavailable
from .events import outbox
from .loops import Loop
from .subscriptions import Delivery, Subscription

_TOPICS = {
    "documents": [
        "DocumentsExtracted",
        "DocumentsChanged",
        "DocumentsDeleted",
        "CollectionChanged",
        "CollectionDeleted",
    ],
    "labels": ["Decided", "Answered", "ReviewDeleted"],
    "entities": ["Tagged"],
}
_TOPIC_OF = {kind: topic for topic, kinds in _TOPICS.items() for kind in kinds}

_SEND_SECONDS = 10
# An event that is still not handled this long after it was sent is sent again. So a broker that
# loses its log, or a database restored from a backup, loses no event.
_RESEND_SECONDS = 3600


@dataclass(frozen=True)
class Kafka:
    options: Mapping[str, Any]  # for every client: the servers, TLS and SASL
    prefix: str
    partitions: int

    def transport(self, subscription: Subscription) -> list[Loop]:
        relay = _Relay(self, subscription.database)
        consumer = _Consumer(self, subscription)
        loops = [
            Loop("kafka relay", relay.send_due),
            Loop(f"{subscription.service} events", consumer.deliver, finish=consumer.leave),
        ]
        subscription.database.listen(events.CHANNEL, loops[0].wake)
        return loops

    def create_topics(self) -> None:
        """Those that an operator has not made already, with the broker's own replication factor."""
        with _as_outage():
            admin = KafkaAdminClient(**self.options)
            try:
                for topic in set(self.topics()) - set(admin.list_topics()):
                    with suppress(TopicAlreadyExistsError):
                        admin.create_topics(
                            {topic: {"num_partitions": self.partitions, "replication_factor": -1}}
                        )
            finally:
                admin.close()

    def topics(self) -> list[str]:
        return [self.prefix + topic for topic in _TOPICS]


class _Relay:
    """It keeps no cursor, since PostgreSQL's sequences commit out of order."""

    def __init__(self, kafka: Kafka, database: Database) -> None:
        self._kafka = kafka
        self._database = database
        self._producer: Any = None

    def send_due(self) -> bool:
        rows = self._claim()
        if not rows:
            return False
        with _as_outage():
            self._producer = self._producer or KafkaProducer(
                **self._kafka.options, max_block_ms=_SEND_SECONDS * 1000
            )
            for receipt in [self._send(row) for row in rows]:
                receipt.get(timeout=_SEND_SECONDS)
        self._postpone(outbox.c.id.in_([row.id for row in rows]), _RESEND_SECONDS)
        return True

    def _claim(self) -> list[Row[Any]]:
        due = outbox.c.relay_after <= time.time()
        with self._database.read() as tx:  # an idle look must not take the write lock
            if not tx.scalar(sa.select(sa.exists().where(due))):
                return []
        return self._postpone(due, 2 * _SEND_SECONDS)

    def _postpone(self, which: sa.ColumnElement[bool], seconds: float) -> list[Row[Any]]:
        # Skipping rows that another service has locked means that no two can deadlock here.
        free = (
            outbox.select()
            .where(which)
            .order_by(outbox.c.id)
            .limit(200)
            .with_for_update(skip_locked=True)
        )
        with self._database.write() as tx:
            rows = list(tx.execute(free))
            these = outbox.c.id.in_([row.id for row in rows])
            tx.execute(outbox.update().where(these).values(relay_after=time.time() + seconds))
        return rows

    def _send(self, row: Row[Any]) -> Any:
        headers = [(name, str(getattr(row, name)).encode()) for name in ("id", "kind", "trace_id")]
        topic = self._kafka.prefix + _TOPIC_OF[row.kind]
        return self._producer.send(
            topic, key=row.collection_id.encode(), value=row.payload, headers=headers
        )


class _Consumer:
    def __init__(self, kafka: Kafka, subscription: Subscription) -> None:
        self._kafka = kafka
        self._subscription = subscription
        self._consumer: Any = None

    def deliver(self) -> bool:
        try:
            with _as_outage():
                self._consumer = self._consumer or self._join()
                polled = self._consumer.poll(timeout_ms=1000, max_records=20)
                for record in (record for records in polled.values() for record in records):
                    self._subscription.take([_delivery(record)])
                if polled:
                    self._consumer.commit(timeout_ms=_SEND_SECONDS * 1000)
        except Exception:
            self.leave()  # the next consumer starts again from what was committed
            raise
        return True

    def leave(self) -> None:
        consumer, self._consumer = self._consumer, None
        if consumer:
            consumer.close(autocommit=False, timeout_ms=2000)

    def _join(self) -> Any:
        return KafkaConsumer(
            *self._kafka.topics(),
            **self._kafka.options,
            group_id=self._kafka.prefix + self._subscription.service,
            enable_auto_commit=False,
            auto_offset_reset="earliest",
            session_timeout_ms=15_000,
        )


def _delivery(record: Any) -> Delivery:
    """Whatever is on the topic, ours or not, becomes something that can be handled or parked."""

    def text(value: bytes | None) -> str:
        return (value or b"")[:200].decode(errors="replace").replace("\0", "")

    headers = {name: text(value) for name, value in record.headers}
    number = headers.get("id", "")
    return Delivery(
        int(number) if number.isdecimal() and len(number) < 19 else 0,
        headers.get("kind", ""),
        text(record.key),
        record.value or b"",
        headers.get("trace_id", ""),
    )


@contextmanager
def _as_outage() -> Iterator[None]:
    try:
        yield
    except KafkaError as error:
        raise Unavailable(f"Kafka can't be used just now: {error}") from error
