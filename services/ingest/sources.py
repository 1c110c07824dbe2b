"""Sources, and the report of each one's import."""

from typing import Any

import sqlalchemy as sa
from google.protobuf.timestamp_pb2 import Timestamp
from sqlalchemy import Connection, Row

from greyling_proto.v1 import ingest_pb2 as pb

from ..common.enums import number_of
from ..common.errors import NotFound
from ..common.ids import collection_of
from . import collections
from .documents import with_members
from .paging import page_of
from .tables import documents, problems, sources


def blob_folder(id_: str) -> str:
    """Where the files of a source lie, or those of a whole collection."""
    return f"originals/{id_.replace('-', '/')}"


def find(tx: Connection, source_id: str) -> Row[Any] | None:
    return tx.execute(sources.select().filter_by(id=source_id)).first()


def require(tx: Connection, source_id: str) -> Row[Any]:
    collections.require(tx, collection_of(source_id))
    row = find(tx, source_id)
    if row is None or row.status == "deleted":
        raise NotFound("There is no such file.")
    return row


def change(tx: Connection, source_id: str, **values: object) -> None:
    tx.execute(sources.update().filter_by(id=source_id).values(**values))


def get(tx: Connection, source_id: str) -> pb.Source:
    return _report(tx, require(tx, source_id))


def page(tx: Connection, request: pb.ListSourcesRequest) -> pb.Sources:
    collections.require(tx, request.collection_id)
    uploaded = sources.select().filter_by(collection_id=request.collection_id, archive_id="")
    query = uploaded.where(sources.c.status != "deleted")
    rows, next_page = page_of(tx, query, request.page, 50, newest_first=True)
    return pb.Sources(items=[_report(tx, row) for row in rows], next_page=next_page)


def problems_page(tx: Connection, request: pb.ListProblemsRequest) -> pb.Problems:
    require(tx, request.source_id)
    query = (
        sa.select(problems, sources.c.name)
        .join_from(problems, sources, problems.c.source_id == sources.c.id)
        .where(problems.c.source_id.in_(with_members(request.source_id)))
    )
    rows, next_page = page_of(tx, query, request.page, 200)
    items = [
        pb.Problem(place=_place(row, request.source_id), cause=row.cause, warning=row.warning)
        for row in rows
    ]
    return pb.Problems(items=items, next_page=next_page)


def _place(problem: Row[Any], source_id: str) -> str:
    if problem.source_id == source_id:
        return str(problem.place or problem.name)
    return ", ".join(filter(None, (problem.name, problem.place)))


def _report(tx: Connection, row: Row[Any]) -> pb.Source:
    family = with_members(row.id)
    totals = tx.execute(
        sa.select(
            *(
                sa.cast(sa.func.sum(sources.c[name]), sa.BigInteger).label(name)
                for name in ("documents", "failures", "warnings", "decisions")
            ),
            sa.func.count().filter(sources.c.status == "processing").label("processing"),
        ).where(sources.c.id.in_(family))
    ).one()
    duplicates = tx.execute(
        sa.select(sa.func.count()).where(
            documents.c.source_id.in_(family), documents.c.duplicate_of > ""
        )
    ).scalar_one()
    same = ("id", "collection_id", "archive_id", "external_id", "uploader_id", "name", "sha256")
    return pb.Source(
        **{name: getattr(row, name) for name in same},
        size=row.size,
        status=number_of(pb.Status, "processing" if totals.processing else row.status),
        error=row.error,
        uploaded_at=Timestamp(seconds=int(row.uploaded_at)),
        seen=totals.documents + totals.failures,
        imported=max(totals.documents - duplicates, 0),
        duplicates=duplicates,
        failed=totals.failures,
        warnings=totals.warnings,
        decisions=totals.decisions,
    )
