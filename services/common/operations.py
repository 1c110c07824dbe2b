"""What any service can tell an operator: its health, its backlog and its parked jobs."""

from collections.abc import Sequence

import grpc
import sqlalchemy as sa
from google.protobuf.empty_pb2 import Empty
from grpc_health.v1.health import HealthServicer
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse

from greyling_proto.v1 import common_pb2 as pb
from greyling_proto.v1.common_pb2_grpc import OperationsServicer

from . import events
from .database import Database
from .jobs import jobs, retry
from .loops import Loop


class Health(HealthServicer):  # type: ignore[misc]
    """A service is serving while its threads live and can reach the database."""

    def __init__(self, loops: Sequence[Loop]) -> None:
        super().__init__()
        self._loops = loops

    def Check(
        self, request: HealthCheckRequest, context: grpc.ServicerContext
    ) -> HealthCheckResponse:
        well = all(loop.is_alive() and not loop.failing for loop in self._loops)
        return HealthCheckResponse(status="SERVING" if well else "NOT_SERVING")


class Operations(OperationsServicer):
    def __init__(self, database: Database, service: str) -> None:
        self._database = database
        self._service = service

    def GetBacklog(self, request: pb.BacklogRequest, context: grpc.ServicerContext) -> pb.Backlog:
        mine = (jobs.c.service == self._service, jobs.c.collection_id == request.collection_id)
        counts = sa.select(sa.func.count(), sa.func.count().filter(jobs.c.state == "parked"))
        with self._database.read() as tx:
            total, parked = tx.execute(counts.where(*mine)).one()
            unhandled = events.unhandled(tx, self._service, request.collection_id)
        return pb.Backlog(pending=unhandled + total - parked, parked=parked)

    def ListParkedJobs(
        self, request: pb.ListParkedJobsRequest, context: grpc.ServicerContext
    ) -> pb.ParkedJobs:
        query = (
            sa.select(jobs.c["id", "service", "kind", "collection_id", "error"])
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
