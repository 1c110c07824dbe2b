"""People's corrections to metadata. They are kept apart, and laid over each new reading."""

from typing import Any

import sqlalchemy as sa
from sqlalchemy import Connection

from greyling_proto.v1 import events_pb2
from greyling_proto.v1 import ingest_pb2 as pb

from ..common.database import upsert
from ..common.errors import Conflict
from ..common.events import publish
from . import changes, collections, documents, grouping
from .messages import set_text
from .reading.references.records import record_sentences, record_text
from .tables import contents, edits

_NAMES = [field.name for field in pb.Metadata.DESCRIPTOR.fields]


def as_values(metadata: pb.Metadata) -> dict[str, Any]:
    """The parts that are set."""
    return {
        field.name: list(value.names) if field.name == "authors" else value
        for field, value in metadata.ListFields()
    }


def edits_of(tx: Connection, document_id: str) -> dict[str, Any]:
    return tx.scalar(sa.select(edits.c.metadata).filter_by(document_id=document_id)) or {}


def overlay(document: pb.Document, values: dict[str, Any]) -> None:
    for name in values:
        document.ClearField(name)  # type: ignore[arg-type]
    document.MergeFrom(pb.Document(**{name: value for name, value in values.items() if value}))
    if document.kind == pb.KIND_RECORD and values.keys() & {"title", "abstract"}:
        parts = document.title, document.abstract
        set_text(document, record_text(*parts), record_sentences(*parts))


def edit(tx: Connection, request: pb.EditDocumentRequest) -> None:
    before = documents.require(tx, request.document_id)
    if not before.revision:
        raise Conflict("The document has not been read, so it has no metadata to edit.")
    [document] = documents.read(tx, [before.id], with_text=True, with_fields=True)
    values = (_present_values(document) if request.confirm else {}) | as_values(request.metadata)
    upsert(tx, edits, [{"document_id": before.id, "metadata": edits_of(tx, before.id) | values}])
    overlay(document, values)
    rewrite(tx, before, document)
    if request.confirm:
        documents.change(tx, before.id, confirmed=True)
    grouping.queue(tx, before.collection_id)
    same_text = document.revision == before.revision
    event = events_pb2.DocumentsChanged if same_text else events_pb2.DocumentsExtracted
    publish(tx, event(collection_id=before.collection_id, document_ids=[before.id]))


def rewrite(tx: Connection, before: sa.Row[Any], document: pb.Document) -> None:
    """Put a new state of a document in the place of its present one."""
    documents.change(tx, before.id, **documents.columns_of(document))
    upsert(tx, contents, [documents.contents_of(before.id, document)])
    collections.recount(
        tx,
        before.collection_id,
        gone=[(before.language, before.characters)] if before.revision else [],
        come=[(document.language, len(document.text.content))],
    )
    changes.touch(tx, before.collection_id, [before.id])
    grouping.to_match(tx, before.collection_id, [before.id])


def _present_values(document: pb.Document) -> dict[str, Any]:
    return {name: getattr(document, name) for name in _NAMES} | {"authors": list(document.authors)}
