"""An embedded portal's embedder, in a niced process of its own.

Importing torch and training an HBM hold the interpreter's lock for seconds, and encoding keeps
every core busy for hours. Apart, they give way to whoever is using the portal.
"""

import logging
import threading
import time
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

_LONGEST_PAUSE_SECONDS = 60


class EmbedderProcess:
    """It is started again if it dies. What it was doing for a job is then retried."""

    def __init__(self, socket: Path, settings: Settings) -> None:
        self._socket, self._settings = socket, settings
        self._processes = Processes(1)
        self._deaths = 0
        self._keeper = Loop("embedder", self._run)
        self._keeper.start()

    def wait_until_it_listens(self) -> None:
        while not self._socket.exists():
            if self._keeper.failing or self._deaths:
                raise Unavailable("The embedder did not start. The lines above say why.")
            time.sleep(0.02)

    def close(self) -> None:
        self._keeper.stop()
        self._processes.close()

    def _run(self) -> None:
        try:
            self._processes.run(_serve, self._socket, self._settings, timeout=None)
        except WorkerDied as error:
            log.warning("The embedder is started again. It may have run out of memory. %s", error)
            self._deaths += 1
            time.sleep(min(2 ** (self._deaths - 1) - 1, _LONGEST_PAUSE_SECONDS))


def _serve(socket: Path, settings: Settings) -> None:
    start_logging(settings)
    tune_for_serving()
    host = Host("embedder", service.build(), Security())
    host.listen(f"unix:{socket}")
    threading.Event().wait()
