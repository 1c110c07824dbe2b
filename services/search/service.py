from functools import partial

from greyling_proto.v1.search_pb2_grpc import add_SearchServicer_to_server

from ..common.processes import Processes
from ..common.service import Platform, Service
from .embedded.engine import EmbeddedIndex
from .feed import Feed
from .servicer import Search

_WRITE_SECONDS = 3600


def build(platform: Platform, settings: object) -> Service:
    worker = Processes(1)
    path = platform.folder / "search" / "index.sqlite"
    index = EmbeddedIndex(path, partial(worker.run, timeout=_WRITE_SECONDS))
    feed = Feed(platform.database, platform.peers, index)
    if index.needs_filling():
        feed.reindex()
        index.mark_filling()

    def close() -> None:
        worker.close()
        index.close()

    add_servicer = partial(add_SearchServicer_to_server, Search(index, feed))
    return Service(add_servicer, feed.event_handlers, feed.job_handlers, close=close)
