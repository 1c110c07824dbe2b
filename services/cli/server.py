"""The life of the serving process, from taking its port to Ctrl-C."""

import logging
import os
import signal
import socket
import sys
from contextlib import suppress
from typing import NoReturn

import uvicorn

from ..common.database import Database
from ..common.errors import Unavailable
from ..embedder.checkpoints import fetch
from ..gateway.accounts import credentials, users
from ..gateway.accounts.credentials import Kind
from .demo import add_sample
from .settings import Settings
from .storage import open_database, sole_use_of
from .wiring import embedded


def run(settings: Settings, *, demo: bool) -> NoReturn:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with (
        suppress(KeyboardInterrupt),
        sole_use_of(settings.data),
        _listen(settings.host, settings.port) as listener,
        open_database(settings.data) as database,
    ):
        for name, model in settings:
            if name.endswith("_encoder"):
                fetch(model)
        with embedded(settings, database) as app:
            if demo:
                add_sample(app.state.gateway)
            # Paths and queries hold users' searches and one-time codes, so they are not logged.
            config = uvicorn.Config(
                app,
                log_config=None,
                access_log=False,
                server_header=False,
                timeout_graceful_shutdown=3,
            )
            _announce(database, settings.public_url or _url_of(listener))
            uvicorn.Server(config).run([listener])
    print("Greyling has stopped.", flush=True)
    sys.stderr.flush()
    # A thread may be deep in a model's forward pass. All is stored, so don't wait for it.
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
        admin = users.ensure_admin(tx)
        credentials.revoke_all(tx, admin, Kind.SIGN_IN)
        code = credentials.issue(tx, Kind.SIGN_IN, admin).secret
    print("Greyling is running; Ctrl-C stops it. This link signs you in, once:")
    print(f"\n    {url}/sign-in/once?code={code}\n", flush=True)
