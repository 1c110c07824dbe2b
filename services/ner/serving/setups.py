"""How a collection is tagged: its types, gazetteers and kind of model."""

from collections.abc import Mapping
from dataclasses import dataclass

import sqlalchemy as sa
from sqlalchemy import Connection

from greyling_proto.v1 import ingest_pb2
from greyling_proto.v1 import ner_pb2 as pb

from ...common import jobs
from ...common.database import insert_new
from ...common.enums import word_of
from ...common.errors import Conflict, InvalidInput, NotFound
from ..analysis import seed_languages
from ..lexicon import ARCHAEOLOGY_TYPES
from ..worker import Stored, Vocabulary
from .resources import Resources, file_key
from .tables import collections, documents, files, sittings, tracks
from .tasks import Enrol, Prepare, Retrain, Sweep

# Time for a large upload or review to claim the processor first.
_PREPARE_AFTER_SECONDS = 3

MAX_TYPES = 50
MAX_TYPE_LENGTH = 50


@dataclass(frozen=True)
class Setup:
    collection_id: str
    preset: str
    types: Mapping[str, str]
    encoder: str  # empty for the plain CRF
    seed_languages: tuple[str, ...]
    tag_records: bool
    vocabulary: Vocabulary

    def message(self) -> pb.Setup:
        types = [pb.EntityType(name=name, description=text) for name, text in self.types.items()]
        return pb.Setup(types=types, plain=not self.encoder, tag_records=self.tag_records)

    def require_entities(self) -> None:
        if self.preset == "none":
            raise Conflict("This collection has no entities. An owner can turn them on.")


def get(ner: Resources, collection_id: str) -> Setup:
    with ner.database.read() as tx:
        row = tx.execute(collections.select().filter_by(id=collection_id)).first()
        gazetteers = sa.select(files.c.id).filter_by(collection_id=collection_id, kind="gazetteer")
        file_ids = tx.execute(gazetteers.order_by(files.c.created)).scalars().all()
    if row is None:
        return follow_ingest(ner, collection_id)
    starter = row.preset == "archaeology"
    types = dict(row.types) if row.types is not None else ARCHAEOLOGY_TYPES if starter else {}
    types = {} if row.preset == "none" else types
    settings = ner.settings
    encoder = settings.word_encoder_for(multilingual=row.multilingual)
    entries = tuple(
        Stored(f"{file_key(collection_id, id_)}/entries", ner.blobs) for id_ in file_ids
    )
    return Setup(
        collection_id,
        row.preset,
        types,
        encoder="" if row.plain else encoder,
        seed_languages=seed_languages(multilingual=row.multilingual) if starter else (),
        tag_records=row.tag_records,
        vocabulary=Vocabulary(tuple(types), starter, entries),
    )


def follow_ingest(ner: Resources, collection_id: str) -> Setup:
    """Takes over the collection's choice of entities, and whether it is multilingual."""
    collection = ner.peers.collection(collection_id)
    preset = word_of(ingest_pb2.Entities, collection.entities)
    copied = {"preset": preset, "multilingual": collection.multilingual}
    with ner.database.read() as tx:
        current = tx.execute(collections.select().filter_by(id=collection_id, **copied)).first()
    if current is None:
        with ner.database.write() as tx:
            _copy(tx, collection_id, copied, ner.settings.plain_crf)
    return get(ner, collection_id)


def prepare(ner: Resources, collection_id: str) -> None:
    if follow_ingest(ner, collection_id).seed_languages:
        with ner.database.write() as tx:
            jobs.add(tx, Prepare(collection_id), delay=_PREPARE_AFTER_SECONDS)


def prepare_after_start(tx: Connection) -> None:
    """Collections share their encoders, so one of each kind is enough."""
    one_of_each = sa.select(sa.func.min(collections.c.id)).where(collections.c.preset != "none")
    for collection_id in tx.scalars(
        one_of_each.group_by(*collections.c["multilingual", "plain"])
    ).all():
        jobs.add(tx, Prepare(collection_id), delay=_PREPARE_AFTER_SECONDS)


def update(ner: Resources, request: pb.UpdateSetupRequest) -> Setup:
    old = get(ner, request.collection_id)
    old.require_entities()
    with ner.database.write() as tx:
        mine = collections.update().filter_by(id=old.collection_id)
        if request.HasField("types"):
            set_types(tx, old, [(item.name, item.description) for item in request.types.items])
        if request.HasField("plain") and request.plain == bool(old.encoder):
            tx.execute(mine.values(plain=request.plain))
            _relearn(tx, old.collection_id)
        if request.HasField("tag_records") and request.tag_records != old.tag_records:
            tx.execute(mine.values(tag_records=request.tag_records))
            retag(tx, old.collection_id, documents.c.record)
    return get(ner, old.collection_id)


def set_types(tx: Connection, old: Setup, types: list[tuple[str, str]]) -> None:
    names = [name for name, _ in types]
    if len(names) > MAX_TYPES:
        raise InvalidInput(f"A collection can have {MAX_TYPES} types, and that makes {len(names)}.")
    for position, name in enumerate(names):
        if not 0 < len(name) <= MAX_TYPE_LENGTH or not name.isprintable():
            raise InvalidInput(f"A type needs a name of 1 to {MAX_TYPE_LENGTH} characters.")
        if name.casefold() in map(str.casefold, names[:position]):
            raise InvalidInput(f"There is already a type called “{name}”.")
    tx.execute(collections.update().filter_by(id=old.collection_id).values(types=types))
    if set(names) != set(old.types):
        retag(tx, old.collection_id)


def retag(tx: Connection, collection_id: str, which: sa.ColumnElement[bool] | None = None) -> None:
    """Has all the collection's documents, or some, tagged again in the background."""
    mark_stale(
        tx, documents.c.collection_id == collection_id, sa.true() if which is None else which
    )
    jobs.add(tx, Sweep(collection_id))
    tx.execute(sittings.update().filter_by(collection_id=collection_id).values(stale=True))


def mark_stale(tx: Connection, *which: sa.ColumnElement[bool]) -> None:
    tx.execute(documents.update().where(*which).values(stale=True, edition=documents.c.edition + 1))


def counter(tx: Connection, collection_id: str) -> int | None:
    return tx.execute(sa.select(collections.c.counter).filter_by(id=collection_id)).scalar()


def count_write(tx: Connection, collection_id: str) -> int:
    """Locks the collection's counter, and returns what it was."""
    mine = (
        collections.update().filter_by(id=collection_id).values(counter=collections.c.counter + 1)
    )
    counted: int | None = tx.execute(mine.returning(collections.c.counter)).scalar()
    if counted is None:
        raise NotFound("The collection has been deleted.")
    return counted - 1


def _copy(tx: Connection, collection_id: str, copied: Mapping[str, object], plain: bool) -> None:
    insert_new(tx, collections, [{"id": collection_id, "plain": plain, **copied}])
    old = tx.execute(collections.select().filter_by(id=collection_id)).mappings().one()
    if any(old[name] != value for name, value in copied.items()):
        tx.execute(collections.update().filter_by(id=collection_id).values(**copied))
        _relearn(tx, collection_id)
        if old["preset"] == "none" != copied["preset"]:
            jobs.add(tx, Enrol(collection_id))


def _relearn(tx: Connection, collection_id: str) -> None:
    """The starter model follows a change at once. A trained one serves until it is replaced."""
    retag(tx, collection_id)
    trained = sa.select(tracks.c.condition).filter_by(collection_id=collection_id)
    for condition in tx.execute(trained).scalars().all():
        jobs.add(tx, Retrain(collection_id, condition), jobs.Priority.REVIEW)
