from dataclasses import dataclass
from typing import ClassVar

from ..common.jobs import Job


@dataclass(frozen=True)
class IngestJob(Job):
    service: ClassVar[str] = "ingest"


@dataclass(frozen=True)
class ReadSource(IngestJob):
    source_id: str


@dataclass(frozen=True)
class GroupDuplicates(IngestJob):
    pass


@dataclass(frozen=True)
class EraseOriginals(IngestJob):
    source_id: str


@dataclass(frozen=True)
class DiscardUnrecorded(IngestJob):
    """It names no collection, so that it outlives one's deletion and is in no backlog."""

    source_id: str
    blob: str


@dataclass(frozen=True)
class EraseCollection(IngestJob):
    pass
