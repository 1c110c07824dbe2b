"""The backlog and parked jobs, gathered from every service."""

from typing import Annotated

from fastapi import Path
from pydantic import BaseModel

from greyling_proto.v1 import common_pb2 as pb
from greyling_proto.v1.common_pb2_grpc import OperationsStub

from ...common.errors import NotFound
from ...common.events import SUBSCRIBERS
from ...common.peers import Peers
from ..access import Admin, Viewer
from ..context import Services
from ..pages import pages
from ..paging import PAGE_SIZE, Position
from ..routing import router

api = router("operations")
site = pages(("/admin", "admin.html", Admin))


class ServiceBacklog(BaseModel):
    pending: int
    parked: int


class Backlog(ServiceBacklog):
    services: dict[str, ServiceBacklog]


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
