"""What runs in a worker process. It reads a file, and spools what it finds for the service.

The service stores each batch while the next is being read, so memory stays level and the first
records of a large export can be screened at once.
"""

from collections.abc import Iterator
from pathlib import Path

from greyling_proto.v1 import ingest_pb2 as pb

from .messages import to_message
from .reading.archives import Member, is_archive, unpack
from .reading.documents import render_page
from .reading.extracted import Failure
from .reading.files import read_file

# While a batch is being stored, nobody else can write.
BATCH_RECORDS = 250
BATCH_CHARACTERS = 4_000_000


class Spool:
    """A folder of numbered batches. Removing it stops the worker at its next batch."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.number = 0

    @property
    def member(self) -> Path:
        """Where the bytes of the present batch's ZIP member lie."""
        return self.folder / f"{self.number}.member"

    def put(self, batch: pb.Parsed) -> None:
        draft = self.folder / "draft"
        draft.write_bytes(batch.SerializeToString())
        draft.rename(self.folder / str(self.number))
        self.number += 1

    def take(self) -> Iterator[pb.Parsed]:
        """The batches that are there by now."""
        while (path := self.folder / str(self.number)).exists():
            yield pb.Parsed.FromString(path.read_bytes())
            path.unlink()
            self.member.unlink(missing_ok=True)
            self.number += 1


def parse(path: Path, name: str, folder: Path) -> int:
    """Returns the number of batches."""
    spool = Spool(folder)
    if is_archive(path):
        _unpack(path, spool)
    else:
        _read(path, name, spool)
    return spool.number


def page_image(path: Path, page: int, width: int) -> bytes:
    return render_page(path.read_bytes(), page, width)


def _unpack(path: Path, spool: Spool) -> None:
    for item in unpack(path, spool.folder):
        if isinstance(item, Member):
            item.path.rename(spool.member)
            spool.put(pb.Parsed(member=item.name))
        else:
            spool.put(pb.Parsed(problems=[pb.Problem(place=item.place, cause=item.cause)]))


def _read(path: Path, name: str, spool: Spool) -> None:
    batch, items, characters = pb.Parsed(), 0, 0
    for item in read_file(path, name):
        if isinstance(item, Failure):
            batch.problems.add(place=item.place, cause=item.cause)
        else:
            batch.documents.append(to_message(item))
            characters += len(item.text)
            for warning in item.warnings:
                batch.problems.add(place=item.place, cause=warning, warning=True)
        items += 1
        if items == BATCH_RECORDS or characters > BATCH_CHARACTERS:
            spool.put(batch)
            batch, items, characters = pb.Parsed(), 0, 0
    if items:
        spool.put(batch)
