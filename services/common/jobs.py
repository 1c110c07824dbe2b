"""The job table: slow work that must get done, whatever happens to the process.

A job is a frozen dataclass of ids and small values. Equal jobs merge while they wait, and never
run at the same time. A job may run twice, so its handler is idempotent.
"""

import json
import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from enum import IntEnum
from functools import cache
from hashlib import blake2b
from typing import Any, ClassVar

import sqlalchemy as sa
from sqlalchemy import Connection, Row

from .database import Serial, metadata, notify
from .errors import NotFound, Unavailable
from .tracing import trace_id

LEASE_SECONDS = 30
# The waits after each failure in turn. One more failure parks the job.
RETRY_SECONDS = (1, 5, 30, 120)
# When something that the job needs is down, it is given about an hour to come back.
OUTAGE_RETRY_SECONDS = (1, 2) + (5,) * 24 + (60,) * 58


class Priority(IntEnum):
    WAITING = 0  # a person waits on one document
    REVIEW = 1  # a review's order improves with it
    BULK = 2


@dataclass(frozen=True)
class Job:
    service: ClassVar[str]
    collection_id: str


jobs = sa.Table(
    "jobs",
    metadata,
    sa.Column("id", Serial, primary_key=True),
    sa.Column("service", sa.String, nullable=False),
    sa.Column("kind", sa.String, nullable=False),
    sa.Column("key", sa.String, nullable=False, index=True),
    sa.Column("collection_id", sa.String, nullable=False),
    sa.Column("payload", sa.Text, nullable=False),
    sa.Column("priority", sa.Integer, nullable=False),
    sa.Column("state", sa.String, nullable=False),  # queued, running or parked
    # When a queued job may start, or when a running one's lease ends.
    sa.Column("due", sa.Float, nullable=False),
    sa.Column("failures", sa.Integer, nullable=False, default=0),
    sa.Column("outages", sa.Integer, nullable=False, default=0),
    sa.Column("error", sa.Text, nullable=False, default=""),
    sa.Column("trace_id", sa.String, nullable=False, default=lambda: trace_id.get()),
    sa.Index(None, "service", "priority", "id"),
    sa.Index(None, "service", "collection_id", "state"),
    sqlite_autoincrement=True,
)


def add(
    tx: Connection,
    job: Job,
    priority: Priority = Priority.BULK,
    *,
    delay: float = 0,
    service: str | None = None,
) -> None:
    """Queues a job as part of `tx`. If its equal is waiting, that one gets the greater urgency."""
    service = service or job.service
    kind, payload, key = _identity(job, service)
    due = time.time() + delay
    twin = tx.execute(jobs.select().where(jobs.c.key == key, jobs.c.state != "running")).first()
    if twin is None:
        row = {"service": service, "kind": kind, "key": key, "collection_id": job.collection_id}
        tx.execute(
            jobs.insert().values(**row, payload=payload, priority=priority, state="queued", due=due)
        )
    else:
        _set(
            tx,
            twin.id,
            state="queued",
            priority=min(priority, twin.priority),
            due=min(due, twin.due),
        )
    notify(tx, channel(service))


def cancel(tx: Connection, job: Job) -> None:
    """Drops the job, unless it has started."""
    *_, key = _identity(job, job.service)
    tx.execute(jobs.delete().where(jobs.c.key == key, jobs.c.state != "running"))


def _identity(job: Job, service: str) -> tuple[str, str, str]:
    """Its kind, its payload, and the key that equal jobs share."""
    kind, payload = type(job).__name__, json.dumps(asdict(job))
    key = blake2b(f"{service} {kind} {payload}".encode(), digest_size=16).hexdigest()
    return kind, payload, key


def channel(service: str) -> str:
    return f"jobs.{service}"


def most_urgent(tx: Connection, service: str, down_to: Priority) -> Row[Any] | None:
    """The job to run next: one that is due, or whose worker let its lease run out."""
    asked = {"service": service, "down_to": down_to, "now": time.time()}
    return tx.execute(_most_urgent(), asked).first()


@cache  # every thread asks whenever a job is added
def _most_urgent() -> sa.Executable:
    now, other = sa.bindparam("now", type_=sa.Float), jobs.alias()
    twin_is_running = sa.exists().where(
        other.c.key == jobs.c.key, other.c.state == "running", other.c.due > now
    )
    return (
        jobs.select()
        .where(jobs.c.service == sa.bindparam("service"))
        .where(jobs.c.priority <= sa.bindparam("down_to"))
        .where(jobs.c.state != "parked", jobs.c.due <= now, ~twin_is_running)
        .order_by(jobs.c.priority, jobs.c.id)
        .limit(1)
    )


def claim(tx: Connection, service: str, down_to: Priority) -> Row[Any] | None:
    """Leases the most urgent job. One that was abandoned has failed once: it may be what kills."""
    while (job := most_urgent(tx, service, down_to)) and job.state == "running":
        _count(tx, job, "failures", (0,) * len(RETRY_SECONDS), "Its process ended while it ran.")
    if job:
        lease(tx, job.id)
    return job


def lease(tx: Connection, job_id: int) -> None:
    _set(tx, job_id, state="running", due=time.time() + LEASE_SECONDS)


def finish(tx: Connection, job_id: int) -> None:
    tx.execute(jobs.delete().where(jobs.c.id == job_id))


def fail(tx: Connection, job: Row[Any], cause: Exception) -> None:
    """Queues the job for a later try, or parks it when it has had them all."""
    error = f"{type(cause).__name__}: {cause}"[:1000].replace("\0", "")
    if isinstance(cause, Unavailable):
        _count(tx, job, "outages", OUTAGE_RETRY_SECONDS, error)
    else:
        _count(tx, job, "failures", RETRY_SECONDS, error)


def _count(tx: Connection, job: Row[Any], counter: str, waits: Sequence[int], error: str) -> None:
    so_far = getattr(job, counter)
    if so_far < len(waits):
        due = time.time() + waits[so_far]
        _set(tx, job.id, state="queued", due=due, error=error, **{counter: so_far + 1})
    else:
        _set(tx, job.id, state="parked", error=error)


def retry(tx: Connection, service: str, job_id: int) -> None:
    parked = (jobs.c.id == job_id, jobs.c.service == service, jobs.c.state == "parked")
    if not tx.execute(
        jobs.update().where(*parked).values(state="queued", failures=0, outages=0, due=time.time())
    ).rowcount:
        raise NotFound(f"The {service} service has no parked job {job_id}.")
    notify(tx, channel(service))


def release(tx: Connection, job_id: int) -> None:
    _set(tx, job_id, state="queued", due=time.time())


def release_all(tx: Connection) -> None:
    """Ends every lease. For a process that knows that it is the only one."""
    tx.execute(jobs.update().where(jobs.c.state == "running").values(due=time.time()))


def drop_collection(tx: Connection, service: str, collection_id: str) -> None:
    tx.execute(
        jobs.delete().where(jobs.c.service == service, jobs.c.collection_id == collection_id)
    )


def count(tx: Connection, kind: type[Job], collection_id: str) -> int:
    """How many jobs of this kind are queued or running for a collection."""
    return tx.execute(
        sa.select(sa.func.count())
        .where(jobs.c.service == kind.service, jobs.c.collection_id == collection_id)
        .where(jobs.c.kind == kind.__name__, jobs.c.state != "parked")
    ).scalar_one()


def _set(tx: Connection, job_id: int, **values: object) -> None:
    tx.execute(jobs.update().where(jobs.c.id == job_id).values(**values))
