"""What every part of the service works with."""

import threading
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from ...common.blobs import Blobs
from ...common.database import Database
from ...common.peers import Peers
from ...common.precedence import Precedence
from ...common.processes import Processes
from ..settings import NerSettings

TIMEOUT_SECONDS = 3600  # for one task in a worker


@dataclass(frozen=True)
class Resources:
    database: Database
    blobs: Blobs
    peers: Peers
    settings: NerSettings
    indexing: Precedence
    # A person who waits has a worker of their own, whatever is being trained or imported.
    _waiting: Processes = field(default_factory=lambda: Processes(1, idle_seconds=24 * 3600))
    _bulk: Processes = field(default_factory=lambda: Processes(2))
    _locks: WeakValueDictionary[str, threading.Lock] = field(default_factory=WeakValueDictionary)
    _guard: threading.Lock = field(default_factory=threading.Lock)

    def workers(self, *, urgent: bool) -> Processes:
        return self._waiting if urgent else self._bulk

    def lock(self, key: str) -> threading.Lock:
        """Saves two threads from doing the same costly work. Correctness never rests on it."""
        with self._guard:
            return self._locks.setdefault(key, threading.Lock())

    def close(self) -> None:
        self._waiting.close()
        self._bulk.close()


def folder_of(collection_id: str, document_id: str = "") -> str:
    """The prefix of the blobs that go when the collection, or the document, does."""
    return f"ner/{collection_id}/documents/{document_id}" if document_id else f"ner/{collection_id}"


def file_key(collection_id: str, file_id: str) -> str:
    return f"{folder_of(collection_id)}/files/{file_id}"
