"""Documents' texts, as ingest gives them."""

from collections.abc import Iterable

from greyling_proto.v1 import ingest_pb2
from greyling_proto.v1.ingest_pb2 import Document

from ...common.errors import NotFound
from ..worker import Text
from .resources import Resources


def read(ner: Resources, document_ids: Iterable[str]) -> list[Document]:
    """Those that still exist and have a text."""
    documents = ner.peers.documents(document_ids, with_text=True)
    return [document for document in documents if document.status == ingest_pb2.STATUS_READY]


def describe(ner: Resources, document_id: str) -> Document:
    for document in ner.peers.documents([document_id]):
        return document
    raise NotFound("There is no such document.")


def text_of(document: Document) -> Text:
    """All but the reference list, whose publishers' towns and cited titles would mislead."""
    text = document.text
    sentences = zip(text.starts, text.ends, text.in_references, strict=True)
    bounds = [(start, end) for start, end, in_references in sentences if not in_references]
    return Text(text.content, document.language, bounds)
