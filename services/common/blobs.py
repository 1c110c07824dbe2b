"""Originals, vectors and models: large values under slash-separated keys."""

import os
import shutil
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import BinaryIO

from .errors import InvalidInput, NotFound


class Blobs(ABC):
    """A store can be handed to a worker process."""

    @abstractmethod
    def write(self, key: str, content: bytes | Iterable[bytes]) -> None:
        """Stores the value whole or not at all. Once this returns, it survives a power cut."""

    @abstractmethod
    def local(self, key: str) -> AbstractContextManager[Path]:
        """The value as a file on this machine, to be read while the block lasts."""

    @abstractmethod
    def open(self, key: str) -> BinaryIO: ...

    @abstractmethod
    def exists(self, key: str) -> bool: ...

    @abstractmethod
    def keys(self) -> list[str]: ...

    @abstractmethod
    def delete(self, key: str) -> None:
        """Deletes the value under this key, or all those under it as a prefix, if there are any."""

    def read(self, key: str) -> bytes:
        with self.open(key) as file:
            return file.read()


def checked(key: str) -> str:
    if any(part in ("", ".", "..") for part in key.split("/")):
        raise InvalidInput(f"{key!r} is not a storage key.")
    return key


def missing(key: str) -> NotFound:
    return NotFound(f"Nothing is stored under {key}.")


class FolderBlobs(Blobs):
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._drafts = folder / ".drafts"

    def clear_drafts(self) -> None:
        """Deletes what a kill left half written. For a process that knows it is the only one."""
        shutil.rmtree(self._drafts, ignore_errors=True)

    def write(self, key: str, content: bytes | Iterable[bytes]) -> None:
        path = self._path(key)
        self._drafts.mkdir(parents=True, exist_ok=True)
        descriptor, draft = tempfile.mkstemp(dir=self._drafts)
        try:
            with os.fdopen(descriptor, "wb") as file:
                file.writelines([content] if isinstance(content, bytes) else content)
                file.flush()
                os.fsync(file.fileno())
            path.parent.mkdir(parents=True, exist_ok=True)
            Path(draft).replace(path)
            _sync_folder(path.parent)
        finally:
            Path(draft).unlink(missing_ok=True)

    @contextmanager
    def local(self, key: str) -> Iterator[Path]:
        if not self.exists(key):
            raise missing(key)
        yield self._path(key)

    def open(self, key: str) -> BinaryIO:
        try:
            return self._path(key).open("rb")
        except FileNotFoundError:
            raise missing(key) from None

    def exists(self, key: str) -> bool:
        return self._path(key).is_file()

    def keys(self) -> list[str]:
        files = (path for path in self._folder.rglob("*") if path.is_file())
        return sorted(str(f.relative_to(self._folder)) for f in files if f.parent != self._drafts)

    def delete(self, key: str) -> None:
        path = self._path(key)
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)

    def _path(self, key: str) -> Path:
        return self._folder / checked(key)


def _sync_folder(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
