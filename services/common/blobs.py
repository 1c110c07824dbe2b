"""Originals, vectors and models: large values under slash-separated keys."""

import errno
import os
import shutil
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO

from .errors import InvalidInput, NotFound, Unavailable


class Blobs:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._drafts = folder / ".drafts"
        shutil.rmtree(self._drafts, ignore_errors=True)  # what a kill left half written
        self._drafts.mkdir(parents=True)

    def write(self, key: str, content: bytes | Iterable[bytes]) -> None:
        """Stores the value whole or not at all. Once this returns, it survives a power cut."""
        path = self.path(key)
        descriptor, draft = tempfile.mkstemp(dir=self._drafts)
        try:
            with os.fdopen(descriptor, "wb") as file:
                file.writelines([content] if isinstance(content, bytes) else content)
                file.flush()
                os.fsync(file.fileno())
            path.parent.mkdir(parents=True, exist_ok=True)
            Path(draft).replace(path)
            _sync_folder(path.parent)
        except OSError as error:
            if error.errno == errno.ENOSPC:
                raise Unavailable("The disk is full. Free some space and try again.") from error
            raise
        finally:
            Path(draft).unlink(missing_ok=True)

    def open(self, key: str) -> BinaryIO:
        try:
            return self.path(key).open("rb")
        except FileNotFoundError:
            raise NotFound(f"Nothing is stored under {key}.") from None

    def read(self, key: str) -> bytes:
        with self.open(key) as file:
            return file.read()

    def delete(self, key: str) -> None:
        """Deletes the value under this key, or all those under it as a prefix, if there are any."""
        path = self.path(key)
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)

    def path(self, key: str) -> Path:
        """Where a worker process can read the value."""
        if any(part in ("", ".", "..") for part in key.split("/")):
            raise InvalidInput(f"{key!r} is not a storage key.")
        return self._folder / key


def _sync_folder(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
