"""Documents, between their rows and their message."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa
from sqlalchemy import Connection, Row

from greyling_proto.v1 import ingest_pb2 as pb

from ..common.enums import number_of, word_of
from ..common.errors import NotFound
from ..common.ids import collection_of
from . import collections
from .paging import Query, page_of
from .tables import contents, documents, sources

MAX_PAGE_SIZE = 1000
ID_PAGE_SIZE = 20_000

IS_LIVE = documents.c.status != "deleted"
HAS_TEXT = documents.c.revision != ""

# Columns that a `Document` has under the same name, and that reading a file fills.
_READ = (
    "title",
    "doi",
    "language",
    "venue",
    "url",
    "date",
    "place",
    "pages",
    "revision",
    "imported_decision",
)
_KEPT = ("id", "collection_id", "source_id", "error", "confirmed", "duplicate_of", "full_text_id")
_PLAIN = (*_READ, *_KEPT, "authors", "year")
_FROM_SOURCE = ("source_name", "uploader_id", "external_id")


def document_id(source_id: str, position: int) -> str:
    """A file's first document, which is often its only one, goes by the file's own id."""
    return f"{source_id}-{position}" if position else source_id


def require(tx: Connection, id_: str) -> Row[Any]:
    collections.require(tx, collection_of(id_))
    row = tx.execute(documents.select().where(documents.c.id == id_, IS_LIVE)).first()
    if row is None:
        raise NotFound("There is no such document.")
    return row


def change(tx: Connection, id_: str, **values: object) -> None:
    tx.execute(documents.update().filter_by(id=id_).values(**values))


def read(
    tx: Connection, ids: Sequence[str], *, with_text: bool = False, with_fields: bool = False
) -> list[pb.Document]:
    living = {id_ for id_ in set(map(collection_of, ids)) if collections.find(tx, id_)}
    query = _query(with_text, with_fields).where(documents.c.id.in_(list(ids)))
    found = {row.id: _message(row) for row in tx.execute(query).all()}
    return [found[id_] for id_ in ids if id_ in found and collection_of(id_) in living]


def ids_page(tx: Connection, request: pb.ListDocumentIdsRequest) -> pb.DocumentIds:
    collections.require(tx, request.collection_id)
    query = sa.select(*documents.c["number", "id"]).where(
        documents.c.collection_id == request.collection_id, HAS_TEXT
    )
    rows, next_page = page_of(tx, query, request.page, ID_PAGE_SIZE)
    return pb.DocumentIds(items=[row.id for row in rows], next_page=next_page)


def page(tx: Connection, request: pb.ListDocumentsRequest) -> pb.Documents:
    collections.require(tx, request.collection_id)
    query = sa.select(*documents.c["number", "id"]).where(IS_LIVE, *_filters(request))
    size = min(request.limit or 100, MAX_PAGE_SIZE)
    rows, next_page = page_of(tx, query, request.page, size, newest_first=request.newest_first)
    return pb.Documents(items=read(tx, [row.id for row in rows]), next_page=next_page)


def _filters(request: pb.ListDocumentsRequest) -> list[sa.ColumnElement[bool]]:
    filters = [documents.c.collection_id == request.collection_id]
    if request.status:
        filters.append(documents.c.status == word_of(pb.Status, request.status))
    if request.source_id:
        filters.append(documents.c.source_id.in_(with_members(request.source_id)))
    if request.title_contains:
        filters.append(documents.c.title.icontains(request.title_contains, autoescape=True))
    if request.unconfirmed:
        filters += [documents.c.kind == "full_text", ~documents.c.confirmed]
    return filters


def with_members(source_id: str) -> Query:
    """The id of a source and, if it is a ZIP, the ids of its files."""
    return sa.select(sources.c.id).where(
        (sources.c.id == source_id) | (sources.c.archive_id == source_id)
    )


def _query(with_text: bool, with_fields: bool) -> Query:
    parts = ["summary"] + ["text"] * with_text + ["fields"] * with_fields
    return (
        sa.select(
            *documents.c[_PLAIN],
            *sources.c["name", "uploader_id", "external_id"],
            *documents.c["status", "kind"],
            *(contents.c[part] for part in parts),
        )
        .join_from(documents, sources, documents.c.source_id == sources.c.id)
        .outerjoin(contents, contents.c.document_id == documents.c.id)
        .where(IS_LIVE)
    )


def _message(row: Row[Any]) -> pb.Document:
    names = _PLAIN + _FROM_SOURCE
    status, kind, *parts = row[len(names) :]
    document = pb.Document(
        status=number_of(pb.Status, status),
        kind=number_of(pb.Kind, kind),
        **dict(zip(names, row, strict=False)),
    )
    for part in filter(None, parts):
        document.MergeFromString(part)
    return document


def columns_of(document: pb.Document) -> dict[str, Any]:
    """What reading or editing decides of a document's row."""
    return {name: getattr(document, name) for name in _READ} | {
        "kind": "record" if document.kind == pb.KIND_RECORD else "full_text",
        "authors": list(document.authors),
        "year": document.year or None,
        "characters": len(document.text.content),
    }


def contents_of(id_: str, document: pb.Document) -> dict[str, Any]:
    summary = pb.Document(
        abstract=document.abstract,
        warnings=document.warnings,
        imported_note=document.imported_note,
        imported_exclusion_reason=document.imported_exclusion_reason,
    )
    fields = pb.Document(fields=document.fields, references=document.references)
    return {
        "document_id": id_,
        "summary": summary.SerializeToString(),
        "text": pb.Document(text=document.text).SerializeToString(),
        "fields": fields.SerializeToString(),
    }
