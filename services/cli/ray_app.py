"""What Ray Serve imports to run the embedder: `import_path: greyling.cli.ray_app:build`."""

from functools import partial

from ray.serve import Application

from ..common.errors import InvalidInput
from ..embedder.ray_app import application
from .adapters import security_of
from .logs import start_logging
from .settings import read_settings


def build(_arguments: dict[str, str]) -> Application:
    settings = read_settings(role="embedder")
    security = security_of(settings)
    if security.authority:
        raise InvalidInput(
            "Ray Serve's gRPC proxy has no TLS. Encrypt the cluster's network instead, or run "
            "`greyling serve --role embedder`."
        )
    return application(security, partial(start_logging, settings))
