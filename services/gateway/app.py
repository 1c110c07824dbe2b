"""The web application."""

from importlib.metadata import version

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles
from xstatic.pkg import leaflet

from .context import Gateway
from .observing import Observing
from .problems import explain_errors
from .protection import Protection
from .routes import accounts, entities, home, ingest, operations, probes, reference, reviews, search


def create_app(gateway: Gateway) -> FastAPI:
    app = FastAPI(
        title="Greyling",
        version=version("greyling"),
        openapi_url=None,  # `reference` serves it, behind an access rule
        generate_unique_id_function=lambda route: route.name,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.gateway = gateway
    if gateway.settings.oidc_issuer:
        accounts.oidc.add_provider(app, gateway.settings)
    app.add_middleware(Protection, settings=gateway.settings)
    app.add_middleware(Observing)
    explain_errors(app)
    for area in (ingest, reviews, entities, search, accounts, operations, reference):
        app.include_router(area.api, prefix="/api/v1", responses=reference.PROBLEMS)
        app.include_router(area.site)
    app.include_router(home.site)
    app.include_router(probes.site)
    app.mount("/static/leaflet", StaticFiles(directory=leaflet.BASE_DIR))
    app.mount("/static/swagger", StaticFiles(packages=[("fastapi_offline", "static")]))
    app.mount("/static", StaticFiles(packages=[("greyling.gateway", "static")]))
    return app
