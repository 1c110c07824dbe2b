"""An embedded portal's embedder, in a niced process of its own.

Importing torch and training an HBM hold the interpreter's lock for seconds, and encoding keeps
every core busy for hours. Apart, they give way to whoever is using the portal.
"""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..common.errors import Unavailable
from ..common.host import Host
from ..common.loops import Loop
from ..common.processes import Processes, WorkerDied
from ..common.rpc import Security
from ..embedder import service
from .logs import start_logging
from .settings import Settings
from .tuning import tune_for_serving

log = logging.getLogger(__name__)

_START_SECONDS = 120


@contextmanager
def embedder_at(socket: Path, settings: Settings) -> Iterator[None]:
    """It is started again if it dies. What it was doing for a job is then retried."""
    processes = Processes(1)

    def keep_running() -> None:
        try:
            processes.run(_serve, socket, settings, timeout=None)
        except WorkerDied as error:
            log.warning("The embedder is started again. It may have run out of memory. %s", error)

    keeper = Loop("embedder", keep_running)
    keeper.start()
    try:
        yield
    finally:
        keeper.stop()
        processes.close()


def wait_for(socket: Path) -> None:
    deadline = time.monotonic() + _START_SECONDS
    while not socket.exists():
        if time.monotonic() > deadline:
            raise Unavailable("The embedder's process did not start. The lines above say why.")
        time.sleep(0.02)


def _serve(socket: Path, settings: Settings) -> None:
    start_logging(settings)
    tune_for_serving()
    host = Host("embedder", service.build(), Security())
    host.listen(f"unix:{socket}")
    threading.Event().wait()
