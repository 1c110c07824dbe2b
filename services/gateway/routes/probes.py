"""Health and metrics, at the root, for operators."""

from concurrent.futures import ThreadPoolExecutor

import grpc
from fastapi import Response
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse
from grpc_health.v1.health_pb2_grpc import HealthStub
from pydantic import BaseModel

from ...common.errors import GreylingError
from ...common.probes import scrape
from ..access import Admin, Anyone
from ..accounts import users
from ..context import Context
from ..routing import router

site = router("operations")


class Health(BaseModel):
    status: str
    services: dict[str, bool] = {}


@site.get("/healthz")
def check_liveness(_: Anyone) -> Health:
    """The gateway answers."""
    return Health(status="ok")


@site.get("/readyz", responses={503: {"model": Health}})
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


@site.get("/metrics", response_class=Response)
def get_metrics(_: Admin) -> Response:
    """For Prometheus."""
    return scrape()


def _is_serving(channel: grpc.Channel) -> bool:
    try:
        reply = HealthStub(channel).Check(HealthCheckRequest(), timeout=2)
    except GreylingError:
        return False
    return bool(reply.status == HealthCheckResponse.SERVING)
