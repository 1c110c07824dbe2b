"""Collections, the files uploaded to them, and the documents read from those."""

from functools import partial

from greyling_proto.v1 import events_pb2
from greyling_proto.v1.ingest_pb2_grpc import add_IngestServicer_to_server

from ..common.processes import Processes
from ..common.service import Platform, Service
from . import changes, deletion, originals
from .importing import Importer
from .jobs import DiscardUnrecorded, EraseCollection, EraseOriginals, GroupDuplicates, ReadSource
from .matching import Matcher
from .servicer import Ingest
from .settings import IngestSettings


def build(platform: Platform, settings: IngestSettings) -> Service:
    database, blobs = platform.database, platform.blobs
    parsers = Processes(settings.parse_workers + 1, settings.parse_memory_bytes)
    renderers = Processes(1, settings.parse_memory_bytes)  # a page must not wait for a long scan
    importer = Importer(platform, parsers, settings.parse_seconds)

    def close() -> None:
        importer.closing = True
        parsers.close()
        renderers.close()

    return Service(
        add_servicer=partial(add_IngestServicer_to_server, Ingest(platform, renderers)),
        events={events_pb2.Tagged: partial(changes.note_tagging, database)},
        jobs={
            ReadSource: importer.read,
            GroupDuplicates: Matcher(platform, parsers).group,
            DiscardUnrecorded: partial(originals.discard_unrecorded, database, blobs),
            EraseOriginals: partial(deletion.erase_originals, blobs),
            EraseCollection: partial(deletion.erase_collection, database, blobs),
        },
        job_threads=settings.parse_workers,
        close=close,
    )
