"""Duplicate groups. One document stands for each, and the others name it in `duplicate_of`."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

import sqlalchemy as sa
from sqlalchemy import Connection, Row

from greyling_proto.v1 import events_pb2
from greyling_proto.v1 import ingest_pb2 as pb

from ..common import jobs
from ..common.database import insert_new
from ..common.errors import Conflict, InvalidInput
from ..common.events import publish
from . import changes, collections, documents
from .jobs import GroupDuplicates
from .paging import page_of
from .tables import documents as table
from .tables import fingerprints

Group = Sequence[Row[Any]]

_GATHERING_SECONDS = 5

_MEMBERS: sa.Select[Any] = sa.select(
    *table.c["id", "number", "kind", "duplicate_of", "full_text_id"],
    (table.c.characters > sa.func.length(table.c.title)).label("has_abstract"),
).where(documents.IS_LIVE)
_ASSIGN = table.update().where(table.c.id == sa.bindparam("document_id"))
_SETTLE = fingerprints.update().filter_by(document_id=sa.bindparam("id")).values(state="settled")


def queue(tx: Connection, collection_id: str) -> None:
    """Each run looks over all the earlier documents, so a folder's files share one."""
    unread = table.select().filter_by(collection_id=collection_id, status="processing")
    delay = _GATHERING_SECONDS if tx.execute(unread.limit(1)).first() else 0
    jobs.add(tx, GroupDuplicates(collection_id), jobs.Priority.REVIEW, delay=delay)


def to_match(tx: Connection, collection_id: str, ids: Sequence[str]) -> None:
    """Have these documents fingerprinted afresh, and matched unless their place is settled."""
    rows = [{"document_id": id_, "collection_id": collection_id} for id_ in ids]
    if insert_new(tx, fingerprints, rows) < len(rows):
        these = fingerprints.update().where(fingerprints.c.document_id.in_(ids))
        tx.execute(these.values(fingerprint=None))
        tx.execute(these.filter_by(state="alone").values(state="new"))


def page(tx: Connection, request: pb.ListDuplicateGroupsRequest) -> pb.DuplicateGroups:
    collections.require(tx, request.collection_id)
    standing = sa.select(table.c.duplicate_of).where(
        table.c.collection_id == request.collection_id, table.c.duplicate_of > ""
    )
    if request.document_id:
        keeper = _keeper_id(documents.require(tx, request.document_id))
        standing = standing.where(table.c.duplicate_of == keeper)
    query = sa.select(*table.c["number", "id"]).where(table.c.id.in_(standing))
    keepers, next_page = page_of(tx, query, request.page, 25)
    groups = _groups(tx, request.collection_id, [keeper.id for keeper in keepers])
    items = [
        pb.DuplicateGroup(
            id=keeper.id, documents=documents.read(tx, [row.id for row in groups[keeper.id]])
        )
        for keeper in keepers
    ]
    return pb.DuplicateGroups(items=items, next_page=next_page)


def join(tx: Connection, request: pb.JoinDuplicatesRequest) -> None:
    named = [documents.require(tx, id_) for id_ in set(request.document_ids)]
    if len(named) < 2:
        raise InvalidInput("Name at least two documents to join.")
    if not all(row.revision for row in named):
        raise Conflict("Only documents that have been read can be joined.")
    groups = _groups(tx, request.collection_id, map(_keeper_id, named))
    assign(tx, request.collection_id, [[row for group in groups.values() for row in group]])


def split(tx: Connection, document_id: str) -> None:
    document = documents.require(tx, document_id)
    [group] = _groups(tx, document.collection_id, [_keeper_id(document)]).values()
    if len(group) > 1:
        parts = (
            [row for row in group if row.id == document_id],
            [row for row in group if row.id != document_id],
        )
        assign(tx, document.collection_id, parts)


def leave(tx: Connection, collection_id: str, leaving: Sequence[Row[Any]]) -> None:
    """Close the ranks of the groups that documents are about to be deleted from."""
    ids = {row.id for row in leaving}
    groups = _groups(tx, collection_id, map(_keeper_id, leaving)).values()
    assign(
        tx,
        collection_id,
        [[row for row in group if row.id not in ids] for group in groups if len(group) > 1],
    )


def attach(tx: Connection, collection_id: str, matches: dict[str, str]) -> None:
    """Put each of these lone documents in the group of the one that it matches."""
    rows = {
        row.id: row
        for row in tx.execute(_MEMBERS.where(table.c.id.in_([*matches, *matches.values()])))
    }
    pairs = [
        (rows[id_], rows[match]) for id_, match in matches.items() if id_ in rows and match in rows
    ]
    groups = _groups(tx, collection_id, {_keeper_id(match) for _, match in pairs})
    for newcomer, match in pairs:
        groups[_keeper_id(match)].append(newcomer)
    assign(tx, collection_id, list(groups.values()))


def assign(tx: Connection, collection_id: str, groups: Sequence[Group]) -> None:
    """Make each of these a group, and announce the documents for which that is news."""
    members = [{"id": row.id} for group in groups for row in group]
    if members:
        tx.execute(_SETTLE, members)
    changed = [row for group in groups for row in _differences(group)]
    if changed:
        ids = [row["document_id"] for row in changed]
        tx.execute(_ASSIGN, changed)
        changes.touch(tx, collection_id, ids)
        publish(tx, events_pb2.DocumentsChanged(collection_id=collection_id, document_ids=ids))


def _differences(group: Group) -> list[dict[str, str]]:
    """The rows to write so that these documents form a group."""
    named = {row.duplicate_of for row in group}
    # Whoever stands for a group goes on doing so. Failing that, the first record with an abstract.
    ranked = sorted(
        group,
        key=lambda row: (
            row.id not in named,
            not row.has_abstract,
            row.kind != "record",
            row.number,
        ),
    )
    full_text_id = next((row.id for row in ranked if row.kind == "full_text"), "")
    rows = []
    for row in group:
        duplicate_of = "" if row is ranked[0] else ranked[0].id
        attached = full_text_id if row.kind == "record" else ""
        if (duplicate_of, attached) != (row.duplicate_of, row.full_text_id):
            rows.append(
                {"document_id": row.id, "duplicate_of": duplicate_of, "full_text_id": attached}
            )
    return rows


def _keeper_id(document: Row[Any]) -> str:
    return str(document.duplicate_of or document.id)


def _groups(
    tx: Connection, collection_id: str, keepers: Iterable[str]
) -> dict[str, list[Row[Any]]]:
    """The members of each keeper's group, itself first."""
    ids = list(keepers)
    others = _MEMBERS.where(table.c.collection_id == collection_id, table.c.duplicate_of.in_(ids))
    groups = defaultdict(list)
    for query in (_MEMBERS.where(table.c.id.in_(ids)), others):
        for row in sorted(tx.execute(query), key=lambda row: row.number):
            groups[_keeper_id(row)].append(row)
    return groups
