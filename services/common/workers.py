"""The threads that run one service's jobs."""

import logging
import time
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import Row

from . import jobs
from .database import Database
from .errors import Unavailable, explained
from .jobs import Job, Priority
from .loops import Loop
from .metrics import JOB_SECONDS
from .precedence import Precedence
from .tracing import trace_id

log = logging.getLogger(__name__)

_RECORDING_RETRY_SECONDS = 2

JobHandlers = Mapping[type[Job], Callable[[Any], None]]


class Workers:
    """`count` threads take any job. One more is kept for the jobs that a person is waiting on."""

    def __init__(
        self,
        database: Database,
        service: str,
        handlers: JobHandlers,
        count: int,
        gives_way_to: Precedence | None = None,
    ) -> None:
        self._precedence = gives_way_to
        self._database = database
        self._service = service
        self._handlers = {kind.__name__: (TypeAdapter(kind), run) for kind, run in handlers.items()}
        self._running: set[int] = set()
        lanes = [Priority.WAITING] + [Priority.BULK] * count
        self.loops = [Loop(f"{service} jobs", partial(self._run_next, lane)) for lane in lanes]
        for loop in self.loops:
            database.listen(jobs.channel(service), loop.wake)
        self.loops.append(Loop(f"{service} leases", self._renew_leases, jobs.LEASE_SECONDS / 3))
        self._stopping = False

    def stop(self) -> None:
        self._stopping = True

    def hand_over(self) -> None:
        """Lets another replica start on the unfinished jobs without waiting for their leases."""
        if self._running:
            with self._database.write() as tx:
                for job_id in self._running.copy():
                    jobs.release(tx, job_id)

    def _run_next(self, down_to: Priority) -> bool:
        job = self._claim(down_to)
        if job is None:
            return False
        self._running.add(job.id)
        try:
            error = self._run(job)
        finally:
            self._running.discard(job.id)
        if error is None or not self._stopping:  # being cut short is not the job's fault
            # Left to lapse, as it would be on a full disk, its lease would count as a crash.
            while not self._record(job, error) and not self._stopping:
                time.sleep(_RECORDING_RETRY_SECONDS)
        return True

    def _record(self, job: Row[Any], error: Exception | None) -> bool:
        try:
            with self._database.write() as tx:
                if error is None:
                    jobs.finish(tx, job.id)
                else:
                    jobs.fail(tx, job, error)
        except Unavailable:
            return False
        return True

    def _claim(self, down_to: Priority) -> Row[Any] | None:
        if self._precedence and self._precedence.is_claimed:
            down_to = min(down_to, Priority.REVIEW)
        with self._database.read() as tx:  # an idle look must not take the write lock
            if jobs.most_urgent(tx, self._service, down_to) is None:
                return None
        with self._database.write() as tx:
            return jobs.claim(tx, self._service, down_to)

    def _run(self, job: Row[Any]) -> Exception | None:
        trace_id.set(job.trace_id)
        try:
            adapter, handler = self._handlers[job.kind]
            with JOB_SECONDS.labels(self._service, job.kind).time():
                handler(adapter.validate_json(job.payload))
        except Exception as raised:
            error = explained(raised)
            if not self._stopping:
                is_bug = not isinstance(error, Unavailable)
                log.warning("%s job %s failed: %s", self._service, job.kind, error, exc_info=is_bug)
            return error
        log.info("%s finished a job: %s", self._service, job.kind)
        return None

    def _renew_leases(self) -> None:
        if self._running:
            with self._database.write() as tx:
                for job_id in self._running.copy():
                    jobs.lease(tx, job_id)
