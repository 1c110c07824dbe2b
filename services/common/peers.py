"""The other services, as gRPC stubs."""

from collections.abc import Iterable, Iterator, Mapping

from greyling_proto.v1 import embedder_pb2, ingest_pb2, learner_pb2, ner_pb2, search_pb2
from greyling_proto.v1.embedder_pb2_grpc import EmbedderStub
from greyling_proto.v1.ingest_pb2_grpc import IngestStub
from greyling_proto.v1.learner_pb2_grpc import LearnerStub
from greyling_proto.v1.ner_pb2_grpc import NerStub
from greyling_proto.v1.search_pb2_grpc import SearchStub

from .batches import batched
from .channels import connect
from .rpc import Security, joined

_CONTRACTS = {
    name.lower(): service
    for module in (ingest_pb2, embedder_pb2, learner_pb2, ner_pb2, search_pb2)
    for name, service in module.DESCRIPTOR.services_by_name.items()
}


class Peers:
    def __init__(self, addresses: Mapping[str, str], security: Security) -> None:
        self.channels = channels = {
            name: connect(addresses[name], contract, security)
            for name, contract in _CONTRACTS.items()
        }
        self.ingest = IngestStub(channels["ingest"])
        self.embedder = EmbedderStub(channels["embedder"])
        self.learner = LearnerStub(channels["learner"])
        self.ner = NerStub(channels["ner"])
        self.search = SearchStub(channels["search"])

    def collection(self, collection_id: str) -> ingest_pb2.Collection:
        request = ingest_pb2.GetCollectionRequest(collection_id=collection_id)
        return self.ingest.GetCollection(request)

    def document_ids(self, collection_id: str) -> Iterator[str]:
        """The ids of all of a collection's ready documents."""
        request = ingest_pb2.ListDocumentIdsRequest(collection_id=collection_id)
        while True:
            page = self.ingest.ListDocumentIds(request)
            yield from page.items
            if not page.next_page:
                return
            request.page = page.next_page

    def documents(
        self, ids: Iterable[str], *, with_text: bool = False, with_fields: bool = False
    ) -> Iterator[ingest_pb2.Document]:
        """Any number of documents, in the order asked. Deleted ones are left out."""
        for batch in batched(ids):
            request = ingest_pb2.ReadDocumentsRequest(
                document_ids=batch, with_text=with_text, with_fields=with_fields
            )
            yield from joined(self.ingest.ReadDocuments(request), ingest_pb2.Documents).items
