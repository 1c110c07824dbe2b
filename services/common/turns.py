"""Sharing one processor between people who are waiting and bulk work."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager


class Turns:
    """One turn at a time, urgent ones first. Bulk work should take many short turns."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._waiting: list[tuple[bool, object]] = []
        self._taken = False

    @contextmanager
    def take(self, *, urgent: bool) -> Iterator[None]:
        ticket = (urgent, object())
        with self._changed:
            self._waiting.append(ticket)
            self._changed.wait_for(lambda: not self._taken and self._next() is ticket)
            self._waiting.remove(ticket)
            self._taken = True
        try:
            yield
        finally:
            with self._changed:
                self._taken = False
                self._changed.notify_all()

    def _next(self) -> tuple[bool, object]:
        return max(self._waiting, key=lambda ticket: ticket[0])  # of equals, the earliest
