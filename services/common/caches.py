"""Where a user's machine keeps what can be made again."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from .blobs import FolderBlobs
from .errors import NotFound


def cache_folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "greyling"


def kept(key: str, make: Callable[[], bytes]) -> bytes:
    """What `make` returns, or once returned to any process under this key."""
    store = FolderBlobs(cache_folder())
    with suppress(NotFound, OSError):
        return store.read(key)
    content = make()
    with suppress(OSError):  # a home folder may be read-only
        store.write(key, content)
    return content
