"""Holding work back while another service in this process has a long job that matters more.

They share one interpreter and a few cores. Side by side, the steps that follow a large upload
take several times as long as they do one after another.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

_MANY = 200


class Precedence:
    """A claim lingers, to bridge the gap to the next. A run of claims lapses after `longest`."""

    def __init__(self, longest: float = 300, linger: float = 2) -> None:
        self._linger, self._longest = linger, longest
        self._claims = 0
        self._began = self._released = -float("inf")
        self._lock = threading.Lock()

    @contextmanager
    def claim(self, documents: int) -> Iterator[None]:
        """For work on so many documents. A few are over with too soon to be worth it."""
        if documents < _MANY:
            yield
            return
        with self._lock:
            if not self._is_wanted():
                self._began = time.monotonic()
            self._claims += 1
        try:
            yield
        finally:
            with self._lock:
                self._released = time.monotonic()
                self._claims -= 1

    @property
    def is_claimed(self) -> bool:
        return self._is_wanted() and time.monotonic() < self._began + self._longest

    def give_way(self) -> None:
        """For a job to call between its steps."""
        while self.is_claimed:
            time.sleep(0.1)

    def _is_wanted(self) -> bool:
        return self._claims > 0 or time.monotonic() < self._released + self._linger
