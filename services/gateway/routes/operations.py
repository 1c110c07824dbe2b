"""Health, backlog and parked jobs, gathered from every service."""

from concurrent.futures import ThreadPoolExecutor
from typing import Annotated

import grpc
from fastapi import Path, Response
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse
from grpc_health.v1.health_pb2_grpc import HealthStub
from pydantic import BaseModel

from greyling_proto.v1 import common_pb2 as pb
from greyling_proto.v1.common_pb2_grpc import OperationsStub

from ...common.errors import GreylingError, NotFound
from ...common.events import SUBSCRIBERS
from ...common.peers import Peers
from ...common.probes import scrape
from ..access import Admin, Anyone, Viewer
from ..accounts import users
from ..context import Context, Services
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
def check_readiness(_: Anyone, gateway: Context, response: Response) -> Health:
    """Whether the database can be reached, and each service is serving.

    In a cluster the gateway stays ready, as `degraded`, while another service is down.
    """
    with gateway.database.read() as tx:
        users.admins(tx)
    channels = gateway.peers.channels
    with ThreadPoolExecutor() as threads:
        serving = dict(zip(channels, threads.map(_is_serving, channels.values()), strict=True))
    if not all(serving[name] for name in gateway.vital):
        response.status_code = 503
        return Health(status="unavailable", services=serving)
    return Health(status="ok" if all(serving.values()) else "degraded", services=serving)


@probes.get("/metrics", response_class=Response)
def get_metrics(_: Admin) -> Response:
    """For Prometheus."""
    return scrape()


def _is_serving(channel: grpc.Channel) -> bool:
    try:
        reply = HealthStub(channel).Check(HealthCheckRequest(), timeout=2)
    except GreylingError:
        return False
    return bool(reply.status == HealthCheckResponse.SERVING)


@api.get("/collections/{collection_id}/backlog")
def get_backlog(collection_id: str, _: Viewer, services: Services) -> Backlog:
    """The events and jobs that each service has yet to finish for a collection."""
    request = pb.BacklogRequest(collection_id=collection_id)
    parts = {
        name: ServiceBacklog.model_validate(stub.GetBacklog(request), from_attributes=True)
        for name, stub in _operations(services).items()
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
        job for stub in _operations(services).values() for job in stub.ListParkedJobs(request).items
    ]
    jobs.sort(key=lambda job: job.id)
    next_page = str(jobs[PAGE_SIZE - 1].id) if len(jobs) > PAGE_SIZE else None
    return pb.ParkedJobs(items=jobs[:PAGE_SIZE], next_page=next_page)


@api.post("/parked-jobs/{service}/{job}/retry", status_code=204)
def retry_parked_job(
    service: str, job: Annotated[int, Path(ge=0, lt=2**63)], _: Admin, services: Services
) -> None:
    if service not in SUBSCRIBERS:
        raise NotFound(f"There is no service called {service!r}.")
    _operations(services)[service].RetryJob(pb.RetryJobRequest(id=job))


def _operations(services: Peers) -> dict[str, OperationsStub]:
    return {name: OperationsStub(services.channels[name]) for name in SUBSCRIBERS}
