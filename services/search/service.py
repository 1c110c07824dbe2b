from contextlib import ExitStack
from functools import partial

from greyling_proto.v1.search_pb2_grpc import add_SearchServicer_to_server

from ..common.errors import InvalidInput
from ..common.processes import Processes
from ..common.service import Platform, Service
from .embedded.engine import EmbeddedIndex
from .feed import Feed
from .index import Index
from .servicer import Search
from .settings import SearchSettings

_WRITE_SECONDS = 3600


def build(platform: Platform, settings: SearchSettings) -> Service:
    closing = ExitStack()
    index = _elastic(settings) if settings.elasticsearch_url else _embedded(platform, closing)
    closing.callback(index.close)
    feed = Feed(platform, index)
    feed.start()
    add_servicer = partial(add_SearchServicer_to_server, Search(index, feed))
    return Service(
        add_servicer,
        feed.event_handlers,
        feed.job_handlers,
        gives_way_to=platform.storing,
        close=closing.close,
    )


def _embedded(platform: Platform, closing: ExitStack) -> Index:
    worker = Processes(1)
    closing.callback(worker.close)
    path = platform.folder / "search" / "index.sqlite"
    return EmbeddedIndex(path, partial(worker.run, timeout=_WRITE_SECONDS))


def _elastic(settings: SearchSettings) -> Index:
    try:
        from .elastic.engine import ElasticIndex
        from .elastic.server import connect
    except ModuleNotFoundError as error:
        raise InvalidInput("Searching with Elasticsearch needs greyling[cluster].") from error
    key = settings.elasticsearch_api_key.get_secret_value()
    client = connect(settings.elasticsearch_url, key, settings.elasticsearch_ca)
    return ElasticIndex(client, settings.elasticsearch_index)
