"""The HTTP side of a replica that serves gRPC: for an orchestrator's probes, and Prometheus."""

from fastapi import FastAPI, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from .operations import Health


def probes(health: Health) -> FastAPI:
    app = FastAPI(openapi_url=None, telemetry={"auto_configure": False})

    @app.get("/healthz")
    def check_liveness() -> dict[str, str]:
        return {"status": "ok"}

    @app.get("/readyz")
    def check_readiness(response: Response) -> dict[str, str]:
        if health.is_serving():
            return {"status": "ok"}
        response.status_code = 503
        return {"status": "unavailable"}

    app.get("/metrics")(scrape)
    return app


def scrape() -> Response:
    return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)
