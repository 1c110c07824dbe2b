"""Worker processes, for work that would hold the interpreter's lock or might crash."""

import multiprocessing
import os
import resource
import signal
import threading
from collections.abc import Callable
from typing import TypeVar

from pebble import ProcessExpired, ProcessPool

from .errors import GreylingError, TooLarge

R = TypeVar("R")


class WorkerDied(GreylingError):
    """The process ended in mid-task: a library crashed, or ran out of memory."""


class Processes:
    """Up to `count` spawned and niced processes. Each starts when it is first needed."""

    def __init__(self, count: int, memory_bytes: int | None = None) -> None:
        self._idle = [
            ProcessPool(
                max_workers=1,
                initializer=_settle_in,
                initargs=[memory_bytes],
                context=multiprocessing.get_context("spawn"),
            )
            for _ in range(count)
        ]
        self._all = list(self._idle)
        self._free = threading.Semaphore(count)

    def run(self, function: Callable[..., R], *args: object, timeout: float) -> R:
        """Calls a module-level function in a worker, and returns or raises what it does."""
        with self._free:
            pool = self._idle.pop()  # the one used last, whose imports and caches are warm
            try:
                result: R = pool.schedule(function, list(args), timeout=timeout).result()
            except TimeoutError:
                raise TooLarge(f"It took longer than the limit of {timeout:g} seconds.") from None
            except MemoryError:
                raise TooLarge("It needs more memory than a worker may use.") from None
            except ProcessExpired as error:
                raise WorkerDied(f"The worker process died (exit code {error.exitcode}).") from None
            finally:
                self._idle.append(pool)
        return result

    def close(self) -> None:
        for pool in self._all:
            pool.stop()
        for pool in self._all:
            pool.join()


def _settle_in(memory_bytes: int | None) -> None:
    signal.signal(
        signal.SIGINT, signal.SIG_IGN
    )  # Ctrl-C reaches the whole group; the parent decides
    os.nice(10)
    if memory_bytes is not None:
        resource.setrlimit(resource.RLIMIT_DATA, (memory_bytes, memory_bytes))
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
