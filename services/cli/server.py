"""The life of the serving process, from taking its port to Ctrl-C."""

import os
import signal
import socket
import sys
from contextlib import suppress
from typing import NoReturn

import uvicorn

from ..common.database import Database
from ..common.errors import InvalidInput, Unavailable
from ..embedder.checkpoints import fetch
from ..gateway.accounts import credentials, users
from .demo import add_sample
from .logs import start_logging
from .settings import Settings
from .tuning import tune_for_serving
from .wiring import embedded, replica


def run(settings: Settings, *, demo: bool) -> NoReturn:
    if demo and settings.role:
        raise InvalidInput("--demo needs every service, so it can't go with a role.")
    start_logging(settings)
    tune_for_serving()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), _listen(settings.host, settings.port) as listener:
        if settings.role in (None, "embedder"):
            for model in settings.encoders():
                fetch(model)
        with replica(settings, settings.role) if settings.role else embedded(settings) as app:
            if demo:
                add_sample(app.state.gateway)
            if not settings.role:  # a replica's output is collected, and no place for a secret
                _announce(app.state.gateway.database, settings.public_url or _url_of(listener))
            config = uvicorn.Config(
                app,
                log_config=None,
                access_log=False,  # paths and queries hold users' searches and one-time codes
                server_header=False,
                timeout_graceful_shutdown=round(settings.drain_seconds) if settings.role else 3,
            )
            uvicorn.Server(config).run([listener])
    sys.stdout.flush()
    # A thread may be deep in a long job. All is stored, so don't wait for it.
    os._exit(0)


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        raise Unavailable(
            f"Can't listen on {host}:{port} ({error.strerror}). Try another --port."
        ) from None
    # Connections inherit this. Without it, a reply's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _announce(database: Database, url: str) -> None:
    with database.write() as tx:
        link = credentials.sign_in_link(tx, users.ensure_admin(tx), url)
    print(
        f"Greyling is running; Ctrl-C stops it. This link signs you in, once:\n\n    {link}\n",
        flush=True,
    )
