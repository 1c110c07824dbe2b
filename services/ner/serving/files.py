"""Gazetteers and annotated files. Each is stored as it came, beside the entries read from it."""

import time
from collections.abc import Mapping
from hashlib import blake2b
from typing import Any

import sqlalchemy as sa
from google.protobuf.timestamp_pb2 import Timestamp
from pydantic import TypeAdapter
from sqlalchemy import Connection, Row

from greyling_proto.v1 import ner_pb2 as pb

from ...common import jobs
from ...common.database import insert_new
from ...common.enums import word_of
from ...common.errors import Conflict, InvalidInput, NotFound
from ...common.ids import collection_of, new_id
from ..analysis import Lesson
from ..annotated import read_lessons, renamed
from ..lexicon import read_gazetteer
from ..worker import ENTITIES
from . import setups
from .resources import TIMEOUT_SECONDS, Resources, file_key
from .setups import Setup
from .tables import files, tracks
from .tasks import Retrain

_LESSONS = TypeAdapter(list[Lesson])
_MOST_WARNINGS = 20
_MOST_FILES = 200


def add(ner: Resources, request: pb.AddFileRequest) -> pb.File:
    setup = setups.get(ner, request.collection_id)
    setup.require_entities()
    kind = word_of(pb.FileKind, request.kind)
    read = _read_gazetteer if kind == "gazetteer" else _read_annotations
    entries, count, warnings, new_types = ner.workers(urgent=False).run(
        read, request.SerializeToString(), list(setup.types), timeout=TIMEOUT_SECONDS
    )
    # The id follows from what was read, so sending a file again doubles nothing.
    file_id = new_id(setup.collection_id, blake2b(entries).hexdigest())
    folder = file_key(setup.collection_id, file_id)
    ner.blobs.write(f"{folder}/original", request.content)
    ner.blobs.write(f"{folder}/entries", entries)
    row = {
        "id": file_id,
        "collection_id": setup.collection_id,
        "kind": kind,
        "name": request.name,
        "entries": count,
        "warnings": _abridged(warnings),
        "created": time.time(),
    }
    with ner.database.write() as tx:
        if len(listed(tx, setup.collection_id, kind).items) >= _MOST_FILES:
            raise Conflict(f"A collection can have {_MOST_FILES} such files. Join or remove some.")
        if new_types:
            setups.set_types(tx, setup, [*setup.types.items(), *((name, "") for name in new_types)])
        if insert_new(tx, files, [row]):
            _take_effect(tx, setup, kind)
        return _message(tx.execute(files.select().filter_by(id=file_id)).one())


def listed(tx: Connection, collection_id: str, kind: str) -> pb.Files:
    theirs = files.select().filter_by(collection_id=collection_id, kind=kind)
    return pb.Files(items=map(_message, tx.execute(theirs.order_by(files.c.created))))


def delete(ner: Resources, file_id: str, kind: str) -> None:
    setup = setups.get(ner, collection_of(file_id))
    with ner.database.write() as tx:
        if not tx.execute(files.delete().filter_by(id=file_id, kind=kind)).rowcount:
            raise NotFound("There is no such file.")
        _take_effect(tx, setup, kind)
    ner.blobs.delete(file_key(setup.collection_id, file_id))


def annotations(ner: Resources, collection_id: str) -> list[tuple[str, list[Lesson]]]:
    with ner.database.read() as tx:
        ids = [file.id for file in listed(tx, collection_id, "annotations").items]
    return [
        (id_, _LESSONS.validate_json(ner.blobs.read(f"{file_key(collection_id, id_)}/entries")))
        for id_ in ids
    ]


def _read_gazetteer(serialised: bytes, types: list[str]) -> tuple[bytes, int, list[str], list[str]]:
    request = pb.AddFileRequest.FromString(serialised)
    if not types and not request.type:
        raise InvalidInput(
            f"This collection has no types yet. Say which type {request.name} lists."
        )
    entity_type = _type_for(request.type, types)
    new = [entity_type] if entity_type and not types else []
    entities, warnings = read_gazetteer(request.content, request.name, types + new, entity_type)
    return ENTITIES.dump_json(entities), len(entities), warnings, new


def _read_annotations(
    serialised: bytes, types: list[str]
) -> tuple[bytes, int, list[str], list[str]]:
    request = pb.AddFileRequest.FromString(serialised)
    lessons = read_lessons(request.content, request.name)
    labels = sorted({span.type for lesson in lessons for span in lesson.spans})
    if unused := sorted(set(request.rename) - set(labels)):
        raise InvalidInput(f"{request.name} has no label “{unused[0]}”, only: {', '.join(labels)}.")
    meant = _types_meant(labels, request.rename, types)
    new = [name for name in dict.fromkeys(meant.values()) if name and name not in types]
    warnings = [f"“{name}” was added to the collection's types." for name in new]
    return _LESSONS.dump_json(renamed(lessons, meant)), len(lessons), warnings, new


def _types_meant(labels: list[str], rename: Mapping[str, str], types: list[str]) -> dict[str, str]:
    meant: dict[str, str] = {}
    for label in labels:
        meant[label] = _type_for(rename.get(label, label), [*types, *meant.values()])
    return meant


def _type_for(label: str, types: list[str]) -> str:
    """`SITE` is the type `site`, and CoNLL's `burial_rite` is `burial rite`."""
    by_key = {name.casefold().replace("_", " "): name for name in reversed(types)}
    return by_key.get(label.casefold().replace("_", " "), label)


def _take_effect(tx: Connection, setup: Setup, kind: str) -> None:
    if kind == "gazetteer":
        setups.retag(tx, setup.collection_id)
        return
    conditions = sa.select(tracks.c.condition).filter_by(collection_id=setup.collection_id)
    for condition in {"", *tx.scalars(conditions)}:
        jobs.add(tx, Retrain(setup.collection_id, condition), jobs.Priority.REVIEW)


def _abridged(warnings: list[str]) -> list[str]:
    more = len(warnings) - _MOST_WARNINGS
    return [warning[:300] for warning in warnings[:_MOST_WARNINGS]] + [f"And {more} more."] * (
        more > 0
    )


def _message(row: Row[Any]) -> pb.File:
    created = Timestamp(seconds=int(row.created))
    return pb.File(
        id=row.id, name=row.name, entries=row.entries, warnings=row.warnings, created=created
    )
