"""Worker processes, for work that would hold the interpreter's lock or might crash."""

import gc
import multiprocessing
import os
import resource
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool

from pebble import ProcessExpired, ProcessPool

from .errors import GreylingError, TooLarge, Unavailable

_STOPPING = "The portal is stopping."


class WorkerDied(GreylingError):
    """The process ended in mid-task: a library crashed, or ran out of memory."""


class Processes:
    """Up to `count` spawned and niced processes. Each lasts only while it is in demand."""

    def __init__(
        self, count: int, memory_bytes: int | None = None, idle_seconds: float = 30
    ) -> None:
        self._idle_seconds = idle_seconds
        self._memory_bytes = memory_bytes
        self._free = threading.Semaphore(count)
        self._lock = threading.Lock()
        self._idle: dict[ProcessPool, threading.Timer] = {}
        self._started: set[ProcessPool] = set()
        self._closed = False

    def run[R](self, function: Callable[..., R], *args: object, timeout: float | None) -> R:
        """Calls a module-level function in a worker, and returns or raises what it does."""
        with self._free:
            pool = self._take()
            try:
                result: R = _outcome(pool.schedule(function, list(args), timeout=timeout), timeout)
            except (TooLarge, WorkerDied, BrokenProcessPool) as error:
                if self._closed:  # not the task's fault
                    raise Unavailable(_STOPPING) from error
                raise
            finally:
                self._put_back(pool)
        return result

    def close(self) -> None:
        with self._lock:
            self._closed = True
            started = list(self._started)
        for pool in started:
            pool.stop()
        for pool in started:
            pool.join()

    def _take(self) -> ProcessPool:
        with self._lock:
            if self._closed:
                raise Unavailable(_STOPPING)
            while self._idle:
                pool, retirement = self._idle.popitem()  # used last, so its caches are warm
                retirement.cancel()
                if pool.active:  # it is not, once its process has died between two tasks
                    return pool
            spawn = multiprocessing.get_context("spawn")
            pool = ProcessPool(
                1, initializer=_settle_in, initargs=[self._memory_bytes], context=spawn
            )
            self._started.add(pool)
            return pool

    def _put_back(self, pool: ProcessPool) -> None:
        retirement = threading.Timer(self._idle_seconds, self._retire, [pool])
        retirement.daemon = True
        with self._lock:
            self._idle[pool] = retirement
        retirement.start()

    def _retire(self, pool: ProcessPool) -> None:
        with self._lock:
            if self._idle.get(pool) is not threading.current_thread():  # taken at the last moment
                return
            del self._idle[pool]
            self._started.discard(pool)
        pool.stop()
        pool.join()


def _outcome[R](task: Future[R], timeout: float | None) -> R:
    try:
        return task.result()
    except TimeoutError:
        raise TooLarge(f"It took longer than the limit of {timeout:g} seconds.") from None
    except MemoryError:
        raise TooLarge("It needs more memory than a worker may use.") from None
    except ProcessExpired as error:
        raise WorkerDied(f"The worker process died (exit code {error.exitcode}).") from None


def _settle_in(memory_bytes: int | None) -> None:
    # Ctrl-C reaches the whole process group. What to do about it is for the parent to decide.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.nice(10)
    gc.set_threshold(20_000)  # reading a file makes many objects, and few cycles
    if memory_bytes is not None:
        resource.setrlimit(resource.RLIMIT_DATA, (memory_bytes, memory_bytes))
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
