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
class EraseCollection(IngestJob):
    pass
