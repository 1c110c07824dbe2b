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


def tagged_sentences(document: Document) -> list[int]:
    """All but the reference list, whose publishers' towns and cited titles would mislead."""
    return [n for n, in_references in enumerate(document.text.in_references) if not in_references]


def text_of(document: Document) -> Text:
    text = document.text
    bounds = [(text.starts[n], text.ends[n]) for n in tagged_sentences(document)]
    return Text(text.content, document.language, bounds)
