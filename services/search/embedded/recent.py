"""A small cache that threads can share."""

import threading
from collections.abc import Callable, Hashable


class Recent[T]:
    """Unlike `lru_cache`, it lets each caller compute a value with a transaction of its own."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._values: dict[Hashable, T] = {}
        self._lock = threading.Lock()

    def get(self, key: Hashable, compute: Callable[[], T]) -> T:
        value = self._values.get(key)
        if value is None:
            value = compute()
        with self._lock:
            self._values.pop(key, None)
            self._values[key] = value
            if len(self._values) > self._size:
                del self._values[next(iter(self._values))]
        return value
