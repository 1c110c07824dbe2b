"""Setting up the interpreter and the heap of a process that answers calls for a long time."""

import ctypes
import gc
import platform
import sys

from ..common.loops import Loop

_M_ARENA_MAX = -8  # from malloc.h


def tune_for_serving() -> None:
    # A request gives up the interpreter's lock about a hundred times, and while a job runs it
    # waits this long to get it back. The default is 5 ms.
    sys.setswitchinterval(0.0005)
    # A full collection stops every thread, for a third of a second in a large process.
    gc.set_threshold(20_000, 20, 100)
    if platform.libc_ver()[0] == "glibc":
        _keep_heap_trim()


def _keep_heap_trim() -> None:
    """glibc gives threads heaps of their own, and each keeps the most that it has ever held."""
    libc = ctypes.CDLL(None)
    libc.mallopt(_M_ARENA_MAX, 2)

    def trim() -> None:
        libc.malloc_trim(0)

    Loop("heap", trim, interval=10).start()
