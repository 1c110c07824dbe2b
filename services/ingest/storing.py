"""Storing what was read of a source, a batch to a transaction.

A file's first document stays `processing` until the whole file is stored, so that whoever polls
for it, or for the collection to have nothing in hand, never takes a part for the whole.
"""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Row

from greyling_proto.v1 import events_pb2
from greyling_proto.v1 import ingest_pb2 as pb

from ..common.events import publish
from . import changes, collections, documents, grouping, sources, tables
from .editing import edits_of, overlay, rewrite


def store_documents(tx: Connection, source: Row[Any], batch: Sequence[pb.Document]) -> None:
    """Store the documents that follow those which the source has already."""
    placed = list(enumerate(batch, source.documents))
    if placed and not source.documents:
        # Metadata given with an upload describes its one document, not the first of many.
        _fill_first(tx, source, placed.pop(0)[1], source.given if len(batch) == 1 else {})
    if placed:
        _insert(tx, source, {documents.document_id(source.id, n): each for n, each in placed})
    decisions = sum(bool(document.imported_decision) for document in batch)
    sources.change(
        tx,
        source.id,
        documents=source.documents + len(batch),
        decisions=source.decisions + decisions,
    )


def store_problems(tx: Connection, source: Row[Any], batch: Sequence[pb.Problem]) -> None:
    if not batch:
        return
    rows = [
        {"source_id": source.id, "place": each.place, "cause": each.cause, "warning": each.warning}
        for each in batch
    ]
    tx.execute(tables.problems.insert(), rows)
    warnings = sum(problem.warning for problem in batch)
    failures = len(batch) - warnings
    sources.change(
        tx, source.id, warnings=source.warnings + warnings, failures=source.failures + failures
    )


def finish(tx: Connection, source: Row[Any], error: str) -> None:
    if error:
        store_problems(tx, source, [pb.Problem(cause=error)])
    elif not source.documents and not source.members:
        error = _why_nothing(tx, source)
    sources.change(tx, source.id, status="failed" if error else "ready", error=error)
    first = _first(tx, source)
    if first.status == "deleted":
        pass  # someone deleted the first record while the rest were being read
    elif first.revision:
        documents.change(tx, first.id, status="ready", error=error)
        _announce(tx, source, [first.id])
    elif error:
        documents.change(tx, first.id, status="failed", error=error)
    else:  # a ZIP, whose files now stand for themselves
        documents.change(tx, first.id, status="deleted", title="")
    changes.touch(tx, source.collection_id, [first.id])
    grouping.queue(tx, source.collection_id)


def _why_nothing(tx: Connection, source: Row[Any]) -> str:
    query = tables.problems.select().filter_by(source_id=source.id).order_by("number")
    problem = tx.execute(query).first()
    if problem is None:
        return "The ZIP holds no files."
    return f"Nothing in the file could be read. {problem.place}: {problem.cause}"


def _first(tx: Connection, source: Row[Any]) -> Row[Any]:
    return tx.execute(tables.documents.select().filter_by(id=source.id)).one()


def _fill_first(
    tx: Connection, source: Row[Any], document: pb.Document, given: dict[str, Any]
) -> None:
    overlay(document, given | edits_of(tx, source.id))
    rewrite(tx, _first(tx, source), document)


def _insert(tx: Connection, source: Row[Any], batch: dict[str, pb.Document]) -> None:
    shared = {"collection_id": source.collection_id, "source_id": source.id, "status": "ready"}
    numbers = changes.reserve(tx, source.collection_id, len(batch))
    rows: list[dict[str, Any]] = [
        documents.columns_of(document) | shared | {"id": id_, "changed": changed}
        for (id_, document), changed in zip(batch.items(), numbers, strict=True)
    ]
    tx.execute(tables.documents.insert(), rows)
    tx.execute(tables.contents.insert(), [documents.contents_of(*item) for item in batch.items()])
    come = [(row["language"], row["characters"]) for row in rows]
    collections.recount(tx, source.collection_id, come=come)
    grouping.to_match(tx, source.collection_id, list(batch))
    _announce(tx, source, list(batch))


def _announce(tx: Connection, source: Row[Any], ids: list[str]) -> None:
    publish(tx, events_pb2.DocumentsExtracted(collection_id=source.collection_id, document_ids=ids))
