"""Fitting bulk work into the gaps between reviewers' calls.

A call gives up the interpreter's lock hundreds of times, and must win it back from every busy
thread. So while people are screening, bulk work takes one short step at a time, and starts none
while a call is in hand.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from .turns import Turns

_SCREENING_SECONDS = 2  # after the last call, for which more are expected
_GAP_SECONDS = 0.02  # long enough for the call that follows a decision to arrive
_PATIENCE_SECONDS = 2  # after which a step goes ahead with no gap


class Lulls:
    def __init__(self) -> None:
        self._calls = 0
        self._last_call = -float("inf")
        self._lock = threading.Lock()
        self._turns = Turns()

    @contextmanager
    def call(self) -> Iterator[None]:
        with self._lock:
            self._calls += 1
        try:
            yield
        finally:
            with self._lock:
                self._last_call = time.monotonic()
                self._calls -= 1

    @contextmanager
    def step(self) -> Iterator[None]:
        """A tenth of a second of work, or so. It must not wait for another step."""
        if self._is_quiet_for(_SCREENING_SECONDS):
            yield
            return
        with self._turns.take(urgent=False):
            deadline = time.monotonic() + _PATIENCE_SECONDS
            while not self._is_quiet_for(_GAP_SECONDS) and time.monotonic() < deadline:
                time.sleep(_GAP_SECONDS / 4)
            yield

    def _is_quiet_for(self, seconds: float) -> bool:
        return not self._calls and time.monotonic() > self._last_call + seconds
