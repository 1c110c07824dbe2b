"""What any service can tell an operator: its health, its backlog and its parked jobs."""

import time
from collections.abc import Sequence
from typing import Any

import grpc
import sqlalchemy as sa
from google.protobuf.empty_pb2 import Empty
from grpc_health.v1.health import HealthServicer
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse

from greyling_proto.v1 import common_pb2 as pb
from greyling_proto.v1.common_pb2_grpc import OperationsServicer

from . import metrics
from .database import Database
from .events import awaiting, outbox
from .jobs import jobs, retry
from .loops import Loop


class Health(HealthServicer):  # type: ignore[misc]
    """A service is serving while its job threads live and can reach the database."""

    vital: Sequence[Loop] = ()

    def is_serving(self) -> bool:
        return all(loop.is_alive() and not loop.failing for loop in self.vital)

    def Check(
        self, request: HealthCheckRequest, context: grpc.ServicerContext
    ) -> HealthCheckResponse:
        return HealthCheckResponse(status="SERVING" if self.is_serving() else "NOT_SERVING")


class Operations(OperationsServicer):
    def __init__(self, database: Database, service: str) -> None:
        self._database = database
        self._service = service

    def GetBacklog(self, request: pb.BacklogRequest, context: grpc.ServicerContext) -> pb.Backlog:
        mine = (jobs.c.service == self._service, jobs.c.collection_id == request.collection_id)
        counts = sa.select(sa.func.count(), sa.func.count().filter(jobs.c.state == "parked"))
        awaited = sa.select(sa.func.count()).where(
            awaiting(self._service), outbox.c.collection_id == request.collection_id
        )
        with self._database.read() as tx:
            total, parked = tx.execute(counts.where(*mine)).one()
            unhandled = tx.execute(awaited).scalar_one()
        return pb.Backlog(pending=unhandled + total - parked, parked=parked)

    def ListParkedJobs(
        self, request: pb.ListParkedJobsRequest, context: grpc.ServicerContext
    ) -> pb.ParkedJobs:
        query = (
            sa.select(*jobs.c["id", "service", "kind", "collection_id", "error"])
            .where(jobs.c.service == self._service, jobs.c.state == "parked")
            .where(jobs.c.id > request.after)
            .order_by(jobs.c.id)
            .limit(request.limit)
        )
        with self._database.read() as tx:
            return pb.ParkedJobs(
                items=[pb.ParkedJob(**row) for row in tx.execute(query).mappings()]
            )

    def RetryJob(self, request: pb.RetryJobRequest, context: grpc.ServicerContext) -> Empty:
        with self._database.write() as tx:
            retry(tx, self._service, request.id)
        return Empty()

    def report_metrics(self) -> None:
        service, mine = self._service, jobs.c.service == self._service
        oldest_event = sa.select(sa.func.min(outbox.c.created)).where(awaiting(service))
        oldest_job = sa.select(sa.func.min(jobs.c.due)).where(mine, jobs.c.state == "queued")
        parked = sa.select(sa.func.count()).where(mine, jobs.c.state == "parked")
        metrics.report(metrics.EVENT_LAG, service, lambda: _since(self._value(oldest_event)))
        metrics.report(metrics.JOB_LAG, service, lambda: _since(self._value(oldest_job)))
        metrics.report(metrics.PARKED_JOBS, service, lambda: self._value(parked))

    def _value(self, query: sa.Select[Any]) -> Any:
        with self._database.read() as tx:
            return tx.scalar(query)


def _since(moment: float | None) -> float:
    return 0 if moment is None else max(0, time.time() - moment)
