"""Giving freed memory back to the system."""

import ctypes
import platform

from ..common.loops import Loop

_M_ARENA_MAX = -8  # from malloc.h


def keep_trim() -> None:
    """glibc gives threads heaps of their own, and each keeps the most that it has ever held."""
    if platform.libc_ver()[0] != "glibc":
        return
    libc = ctypes.CDLL(None)
    libc.mallopt(_M_ARENA_MAX, 2)

    def trim() -> None:
        libc.malloc_trim(0)

    Loop("heap", trim, interval=10).start()
