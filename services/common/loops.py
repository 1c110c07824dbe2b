"""Background threads that sleep until there is something to do."""

import logging
import threading
from collections.abc import Callable

from .errors import Unavailable, explained

log = logging.getLogger(__name__)


class Loop(threading.Thread):
    """Calls `step` for as long as it says that it did something; then waits to be woken.

    It also looks again every `interval` seconds, for work that falls due by the clock.
    """

    def __init__(
        self,
        name: str,
        step: Callable[[], bool | None],
        interval: float = 1.0,
        finish: Callable[[], None] = lambda: None,
    ) -> None:
        super().__init__(name=name, daemon=True)
        self.wake = threading.Event()
        self.failing = False
        self._step = step
        self._interval = interval
        self._finish = finish
        self._stopping = False

    def run(self) -> None:
        while not self._stopping:
            self.wake.clear()
            if not self._try_step() and not self._stopping:
                self.wake.wait(self._interval)
        self._finish()

    def stop(self) -> None:
        """Lets the step in hand finish, and starts no other."""
        self._stopping = True
        self.wake.set()

    def _try_step(self) -> bool | None:
        try:
            busy = self._step()
        except Exception as error:
            if not self.failing and not self._stopping:
                is_bug = not isinstance(explained(error), Unavailable)
                log.error(
                    "%s is stuck, and will keep trying: %s", self.name, error, exc_info=is_bug
                )
            self.failing = True
            return False
        self.failing = False
        return busy
