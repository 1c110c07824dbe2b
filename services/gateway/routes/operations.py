"""Health, backlog and parked jobs, gathered from every service."""

from typing import Annotated

import grpc
from fastapi import Path, Response
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse
from grpc_health.v1.health_pb2_grpc import HealthStub
from pydantic import BaseModel

from greyling_proto.v1 import common_pb2 as pb
from greyling_proto.v1.common_pb2_grpc import OperationsStub

from ...common.errors import GreylingError, NotFound
from ..access import Admin, Anyone, Viewer
from ..context import Services
from ..pages import pages
from ..paging import PAGE_SIZE, Position
from ..routing import router

api = router("operations")
probes = router("operations")
site = pages(("/admin", "admin.html", Admin))


class Health(BaseModel):
    status: str
    services: dict[str, bool] = {}


class ServiceBacklog(BaseModel):
    pending: int
    parked: int


class Backlog(ServiceBacklog):
    services: dict[str, ServiceBacklog]


@probes.get("/healthz")
def check_liveness(_: Anyone) -> Health:
    """The gateway answers."""
    return Health(status="ok")


@probes.get("/readyz", responses={503: {"model": Health}})
def check_readiness(_: Anyone, services: Services, response: Response) -> Health:
    """Every service answers, and its threads are alive and can reach the database."""
    serving = {name: _is_serving(channel) for name, channel in services.channels.items()}
    if all(serving.values()):
        return Health(status="ok", services=serving)
    response.status_code = 503
    return Health(status="unavailable", services=serving)


def _is_serving(channel: grpc.Channel) -> bool:
    try:
        reply = HealthStub(channel).Check(HealthCheckRequest(), timeout=5)
    except GreylingError:
        return False
    return bool(reply.status == HealthCheckResponse.SERVING)


@api.get("/collections/{collection_id}/backlog")
def get_backlog(collection_id: str, _: Viewer, services: Services) -> Backlog:
    """The events and jobs that each service has yet to finish for a collection."""
    request = pb.BacklogRequest(collection_id=collection_id)
    parts = {
        name: ServiceBacklog.model_validate(
            OperationsStub(channel).GetBacklog(request), from_attributes=True
        )
        for name, channel in services.channels.items()
    }
    return Backlog(
        pending=sum(part.pending for part in parts.values()),
        parked=sum(part.parked for part in parts.values()),
        services=parts,
    )


@api.get("/parked-jobs")
def list_parked_jobs(_: Admin, services: Services, page: Position = 0) -> pb.ParkedJobs:
    """Jobs and events that kept failing, oldest first."""
    request = pb.ListParkedJobsRequest(after=page, limit=PAGE_SIZE + 1)
    jobs = [
        job
        for channel in services.channels.values()
        for job in OperationsStub(channel).ListParkedJobs(request).items
    ]
    jobs.sort(key=lambda job: job.id)
    next_page = str(jobs[PAGE_SIZE - 1].id) if len(jobs) > PAGE_SIZE else None
    return pb.ParkedJobs(items=jobs[:PAGE_SIZE], next_page=next_page)


@api.post("/parked-jobs/{service}/{job}/retry", status_code=204)
def retry_parked_job(
    service: str, job: Annotated[int, Path(ge=0, lt=2**63)], _: Admin, services: Services
) -> None:
    if service not in services.channels:
        raise NotFound(f"There is no service called {service!r}.")
    OperationsStub(services.channels[service]).RetryJob(pb.RetryJobRequest(id=job))
