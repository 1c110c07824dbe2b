"""Ingest's calls. Each opens a transaction and hands over."""

from collections.abc import Iterator
from functools import partial

import grpc
from google.protobuf.empty_pb2 import Empty

from greyling_proto.v1 import ingest_pb2 as pb
from greyling_proto.v1 import ingest_pb2_grpc
from greyling_proto.v1.common_pb2 import Chunk

from ..common.batches import BATCH_SIZE
from ..common.errors import InvalidInput, NotFound
from ..common.processes import Processes
from ..common.rpc import CHUNK_BYTES, chunks
from ..common.service import Platform
from . import changes, collections, deletion, documents, editing, grouping, sources, uploads
from .parsing import page_image

Context = grpc.ServicerContext

RENDER_SECONDS = 60


class Ingest(ingest_pb2_grpc.IngestServicer):
    def __init__(self, platform: Platform, renderers: Processes) -> None:
        self._database = platform.database
        self._blobs = platform.blobs
        self._renderers = renderers

    def CreateCollection(
        self, request: pb.CreateCollectionRequest, context: Context
    ) -> pb.Collection:
        with self._database.write() as tx:
            return collections.create(tx, request)

    def GetCollection(self, request: pb.GetCollectionRequest, context: Context) -> pb.Collection:
        with self._database.read() as tx:
            return collections.get(tx, request.collection_id)

    def ListCollections(
        self, request: pb.ListCollectionsRequest, context: Context
    ) -> pb.Collections:
        with self._database.read() as tx:
            return collections.page(tx, request)

    def UpdateCollection(
        self, request: pb.UpdateCollectionRequest, context: Context
    ) -> pb.Collection:
        with self._database.write() as tx:
            return collections.update(tx, request)

    def DeleteCollection(self, request: pb.GetCollectionRequest, context: Context) -> Empty:
        with self._database.write() as tx:
            deletion.delete_collection(tx, request.collection_id)
        return Empty()

    def Upload(self, request_iterator: Iterator[pb.UploadRequest], context: Context) -> pb.Source:
        header = next(request_iterator).header
        data = (part.data for part in request_iterator)
        source_id = uploads.upload(self._database, self._blobs, header, data)
        return self.GetSource(pb.SourceRequest(source_id=source_id), context)

    def GetSource(self, request: pb.SourceRequest, context: Context) -> pb.Source:
        with self._database.read() as tx:
            return sources.get(tx, request.source_id)

    def ListSources(self, request: pb.ListSourcesRequest, context: Context) -> pb.Sources:
        with self._database.read() as tx:
            return sources.page(tx, request)

    def ListProblems(self, request: pb.ListProblemsRequest, context: Context) -> pb.Problems:
        with self._database.read() as tx:
            return sources.problems_page(tx, request)

    def ReadOriginal(self, request: pb.SourceRequest, context: Context) -> Iterator[Chunk]:
        with self._database.read() as tx:
            source = sources.require(tx, request.source_id)
        if not source.blob:
            raise NotFound("This ZIP was erased when one of its files was deleted.")
        with self._blobs.open(source.blob) as file:
            yield from (Chunk(data=block) for block in iter(partial(file.read, CHUNK_BYTES), b""))

    def DeleteSource(self, request: pb.SourceRequest, context: Context) -> Empty:
        deletion.delete_source(self._database, request.source_id)
        return Empty()

    def ListDocumentIds(
        self, request: pb.ListDocumentIdsRequest, context: Context
    ) -> pb.DocumentIds:
        with self._database.read() as tx:
            return documents.ids_page(tx, request)

    def ReadDocuments(self, request: pb.ReadDocumentsRequest, context: Context) -> Iterator[Chunk]:
        if len(request.document_ids) > BATCH_SIZE:
            raise InvalidInput(f"Ask for at most {BATCH_SIZE} documents at a time.")
        with self._database.read() as tx:
            items = documents.read(
                tx,
                request.document_ids,
                with_text=request.with_text,
                with_fields=request.with_fields,
            )
        return chunks(pb.Documents(items=items))

    def ListDocuments(self, request: pb.ListDocumentsRequest, context: Context) -> Iterator[Chunk]:
        with self._database.read() as tx:
            return chunks(documents.page(tx, request))

    def ListChanges(self, request: pb.ListChangesRequest, context: Context) -> pb.Changes:
        with self._database.read() as tx:
            return changes.page(tx, request)

    def EditDocument(self, request: pb.EditDocumentRequest, context: Context) -> Empty:
        with self._database.write() as tx:
            editing.edit(tx, request)
        return Empty()

    def DeleteDocument(self, request: pb.DocumentRequest, context: Context) -> Empty:
        with self._database.write() as tx:
            deletion.delete_document(tx, request.document_id)
        return Empty()

    def RenderPage(self, request: pb.RenderPageRequest, context: Context) -> Iterator[Chunk]:
        with self._database.read() as tx:
            document = documents.require(tx, request.document_id)
            source = sources.require(tx, document.source_id)
        if not document.pages:
            raise NotFound("Only PDFs and scans have pages to show.")
        with self._blobs.local(source.blob) as path:
            arguments = path, request.page, request.width
            image = self._renderers.run(page_image, *arguments, timeout=RENDER_SECONDS)
        for start in range(0, len(image), CHUNK_BYTES):
            yield Chunk(data=image[start : start + CHUNK_BYTES])

    def ListDuplicateGroups(
        self, request: pb.ListDuplicateGroupsRequest, context: Context
    ) -> Iterator[Chunk]:
        with self._database.read() as tx:
            return chunks(grouping.page(tx, request))

    def JoinDuplicates(self, request: pb.JoinDuplicatesRequest, context: Context) -> Empty:
        with self._database.write() as tx:
            grouping.join(tx, request)
        return Empty()

    def SplitDuplicate(self, request: pb.DocumentRequest, context: Context) -> Empty:
        with self._database.write() as tx:
            grouping.split(tx, request.document_id)
        return Empty()
