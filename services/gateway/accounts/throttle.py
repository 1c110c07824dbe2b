"""Slows down the guessing of passwords."""

import math
import threading
import time
from collections import deque

from ...common.errors import TooFrequent

WINDOW_SECONDS = 300
TRIES_PER_USERNAME = 10
TRIES_PER_ADDRESS = 50  # a whole department may sit behind one address


class Throttle:
    """Remembers the tries of the last few minutes that did not succeed."""

    def __init__(self) -> None:
        self._tries: deque[tuple[float, str, str]] = deque()
        self._lock = threading.Lock()

    def admit(self, username: str, address: str) -> None:
        """Counts a try before it is made, so that tries in parallel count too."""
        with self._lock:
            now = time.monotonic()
            while self._tries and self._tries[0][0] < now - WINDOW_SECONDS:
                self._tries.popleft()
            for times, limit in (
                ([at for at, name, _ in self._tries if name == username], TRIES_PER_USERNAME),
                ([at for at, _, source in self._tries if source == address], TRIES_PER_ADDRESS),
            ):
                if len(times) >= limit:
                    wait = math.ceil(times[0] + WINDOW_SECONDS - now)
                    raise TooFrequent(f"Too many wrong passwords. Try again in {wait} seconds.")
            self._tries.append((now, username, address))

    def forgive(self, username: str) -> None:
        with self._lock:
            self._tries = deque(entry for entry in self._tries if entry[1] != username)
