"""The threads that run one service's jobs."""

import logging
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import Row

from . import jobs
from .database import Database
from .jobs import Job, Priority
from .loops import Loop

log = logging.getLogger(__name__)

JobHandlers = Mapping[type[Job], Callable[[Any], None]]


class Workers:
    """`count` threads take any job. One more is kept for the jobs that a person is waiting on."""

    def __init__(self, database: Database, service: str, handlers: JobHandlers, count: int) -> None:
        self._database = database
        self._service = service
        self._handlers = {kind.__name__: (TypeAdapter(kind), run) for kind, run in handlers.items()}
        self._running: set[int] = set()
        lanes = [Priority.WAITING] + [Priority.BULK] * count
        self.loops = [Loop(f"{service} jobs", partial(self._run_next, lane)) for lane in lanes]
        for loop in self.loops:
            database.listen(jobs.channel(service), loop.wake)
        self.loops.append(Loop(f"{service} leases", self._renew_leases, jobs.LEASE_SECONDS / 3))
        self.stopping = False

    def _run_next(self, down_to: Priority) -> bool:
        job = self._claim(down_to)
        if job is None:
            return False
        self._running.add(job.id)
        try:
            error = self._run(job)
        finally:
            self._running.discard(job.id)
        if error is None or not self.stopping:  # being cut short is not the job's fault
            with self._database.write() as tx:
                if error is None:
                    jobs.finish(tx, job.id)
                else:
                    jobs.fail(tx, job, error)
        return True

    def _claim(self, down_to: Priority) -> Row[Any] | None:
        with self._database.read() as tx:  # an idle look must not take the write lock
            if jobs.most_urgent(tx, self._service, down_to) is None:
                return None
        with self._database.write() as tx:
            job = jobs.most_urgent(tx, self._service, down_to)
            if job is not None:
                jobs.lease(tx, job.id)
            return job

    def _run(self, job: Row[Any]) -> str | None:
        try:
            adapter, handler = self._handlers[job.kind]
            handler(adapter.validate_json(job.payload))
        except Exception as error:
            if not self.stopping:
                log.exception("%s job %s failed", self._service, job.kind)
            return f"{type(error).__name__}: {error}"
        return None

    def _renew_leases(self) -> bool:
        if self._running:
            with self._database.write() as tx:
                for job_id in self._running.copy():
                    jobs.lease(tx, job_id)
        return False
