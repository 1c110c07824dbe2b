"""Storing and reading final mentions."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

import sqlalchemy as sa
from sqlalchemy import Connection

from greyling_proto.v1 import events_pb2
from greyling_proto.v1 import ner_pb2 as pb
from greyling_proto.v1.ingest_pb2 import Document

from ...common import events
from ...common.database import upsert
from ..links import name_id
from ..worker import Tagged
from . import setups
from .composing import compose, corrections_of
from .resources import Resources
from .setups import Setup
from .tables import documents, names, taggings


def read(tx: Connection, document_ids: Collection[str]) -> dict[str, pb.Tagging]:
    query = sa.select(*taggings.c["document_id", "final"]).where(
        taggings.c.document_id.in_(document_ids)
    )
    return {row.document_id: pb.Tagging.FromString(row.final) for row in tx.execute(query)}


def refresh(ner: Resources, setup: Setup, read_documents: Sequence[Document]) -> None:
    """Brings the final mentions up to date with people's work, without tagging again."""
    revisions = {document.id: document.revision for document in read_documents}

    def stored(tx: Connection) -> dict[str, Tagged]:
        rows = tx.execute(taggings.select().where(taggings.c.document_id.in_(revisions)))
        return {
            row.document_id: Tagged(row.found, row.doubts)
            for row in rows
            if pb.Tagging.FromString(row.final).revision == revisions[row.document_id]
        }

    _store(ner, setup, read_documents, stored, lambda tx, ids: ids)


def store(
    ner: Resources,
    setup: Setup,
    read_documents: Sequence[Document],
    found: Mapping[str, Tagged],
    editions: Mapping[str, int],
) -> None:
    """Stores what was found, except in documents that have since gone stale again or gone."""

    def still_wanted(tx: Connection, ids: list[str]) -> list[str]:
        rows = tx.execute(sa.select(*documents.c["id", "edition"]).where(documents.c.id.in_(ids)))
        wanted = [row.id for row in rows if row.edition == editions[row.id]]
        tx.execute(documents.update().where(documents.c.id.in_(wanted)).values(stale=False))
        return wanted

    _store(ner, setup, read_documents, lambda tx: found, still_wanted)


def store_for_now(
    ner: Resources, setup: Setup, document: Document, skimmed: Tagged, edition: int
) -> None:
    """The document stays stale. If it has meanwhile been read in full, that stands."""

    def still_wanted(tx: Connection, ids: list[str]) -> list[str]:
        unchanged = documents.select().filter_by(id=document.id, edition=edition)
        return ids if tx.execute(unchanged.filter_by(stale=True)).first() else []

    _store(ner, setup, [document], lambda tx: {document.id: skimmed}, still_wanted)


def was_read(tx: Connection, document: Document) -> bool:
    """Whether a model has read some or all of this revision."""
    row = tx.execute(taggings.select().filter_by(document_id=document.id)).first()
    return bool(
        row and row.doubts and pb.Tagging.FromString(row.final).revision == document.revision
    )


def _store(
    ner: Resources,
    setup: Setup,
    read_documents: Sequence[Document],
    find: Callable[[Connection], Mapping[str, Tagged]],
    keep: Callable[[Connection, list[str]], list[str]],
) -> None:
    """Composing is too slow for a transaction, so it is repeated if another write got in first."""
    while True:
        with ner.database.read() as tx:
            counter = setups.counter(tx, setup.collection_id)
            found = find(tx)
            corrections = corrections_of(tx, setup.collection_id, found)
        finals = {
            document.id: compose(document, found[document.id], corrections, setup)
            for document in read_documents
            if document.id in found
        }
        name_rows = {id_: _names(setup.collection_id, final) for id_, final in finals.items()}
        with ner.database.write() as tx:
            if setups.counter(tx, setup.collection_id) in (counter, None):
                setups.count_write(tx, setup.collection_id)
                ids = keep(tx, list(finals))
                upsert(tx, taggings, [_row(found[id_], finals[id_]) for id_ in ids])
                _replace_names(tx, ids, [row for id_ in ids for row in name_rows[id_]])
                if ids:
                    tagged = events_pb2.Tagged(collection_id=setup.collection_id, document_ids=ids)
                    events.publish(tx, tagged)
                return


def _row(found: Tagged, final: pb.Tagging) -> dict[str, Any]:
    return {
        "document_id": final.document_id,
        "doubts": found.doubts,
        "found": found.tagging,
        "final": final.SerializeToString(),
    }


def _names(collection_id: str, final: pb.Tagging) -> list[dict[str, Any]]:
    entities = {entity.id: entity for entity in final.entities}
    counts = Counter((m.text, m.type, m.entity_id) for m in final.mentions if m.entity_id)
    rows: dict[str, dict[str, Any]] = {}
    for (text, entity_type, entity_id), count in counts.items():
        key, entity = name_id(text, entity_type), entities[entity_id]
        rows[key] = {
            "document_id": final.document_id,
            "name_id": key,
            "collection_id": collection_id,
            "entity_id": entity_id,
            "name": entity.name,
            "mentions": count + rows.get(key, {}).get("mentions", 0),
            "unlocated": entity_type == "site" and not entity.HasField("lat"),
        }
    return list(rows.values())


def _replace_names(tx: Connection, document_ids: list[str], rows: list[dict[str, Any]]) -> None:
    tx.execute(names.delete().where(names.c.document_id.in_(document_ids)))
    if rows:
        tx.execute(names.insert(), rows)
