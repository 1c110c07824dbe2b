from collections.abc import Iterator

from google.protobuf.empty_pb2 import Empty
from grpc import ServicerContext

from greyling_proto.v1 import search_pb2 as pb
from greyling_proto.v1.search_pb2_grpc import SearchServicer

from .feed import Feed
from .index import Index


class Search(SearchServicer):
    def __init__(self, index: Index, feed: Feed) -> None:
        self._index = index
        self._feed = feed

    def Find(self, request: pb.FindRequest, context: ServicerContext) -> pb.Results:
        return self._index.find(request)

    def ListHits(self, request: pb.ListHitsRequest, context: ServicerContext) -> Iterator[pb.Hits]:
        return self._index.list_hits(request)

    def ListEntities(
        self, request: pb.ListEntitiesRequest, context: ServicerContext
    ) -> pb.Entities:
        return self._index.list_entities(request)

    def GetEntity(self, request: pb.GetEntityRequest, context: ServicerContext) -> pb.Entity:
        return self._index.get_entity(request)

    def FindSimilar(self, request: pb.FindSimilarRequest, context: ServicerContext) -> pb.Hits:
        return self._index.find_similar(request)

    def Reindex(self, request: Empty, context: ServicerContext) -> Empty:
        self._feed.reindex()
        return Empty()
