"""Versions of a collection's tagger, and which of them is live."""

import time
from dataclasses import dataclass
from importlib.metadata import version
from typing import Any

import sqlalchemy as sa
from google.protobuf.timestamp_pb2 import Timestamp
from sqlalchemy import Connection

from greyling_proto.v1 import ner_pb2 as pb

from ...common import jobs
from ...common.database import upsert
from ...common.errors import NotFound
from .. import worker
from ..analysis import seed_lessons
from ..settings import NerSettings
from ..worker import Lessons, Stored, Vocabulary
from . import history, setups, sittings, word_vectors
from .resources import TIMEOUT_SECONDS, Resources
from .setups import Setup
from .tables import answers, collections, documents, models, tracks
from .tasks import Prepare, Retrain

_SHARED = "ner/starters"  # what comes from the seed corpus alone serves every collection
_LISTED = 200
# So many and no paper are for screening, and the model may never be asked to read one.
_MANY_RECORDS = 500


@dataclass(frozen=True)
class Model:
    file: Stored
    encoder: str


def live(ner: Resources, setup: Setup, condition: str, *, urgent: bool) -> Model:
    with ner.database.read() as tx:
        number = track(tx, setup.collection_id, condition).live_version
        row = tx.execute(
            _versions(setup.collection_id, condition).filter_by(version=number)
        ).first()
    if row is None:
        return _starter(ner, setup, urgent)
    return Model(Stored(row.blob, ner.blobs), row.encoder)


def prepare(ner: Resources, job: Prepare) -> None:
    """Has the embedder, a worker and this process load all that the first upload will need."""
    papers = documents.select().filter_by(collection_id=job.collection_id, record=False)
    with ner.database.read() as tx:
        has_papers = tx.execute(papers.limit(1)).first() is not None
    if not has_papers and ner.peers.collection(job.collection_id).document_count > _MANY_RECORDS:
        return
    setup = setups.get(ner, job.collection_id)
    model = live(ner, setup, "", urgent=False)
    word_vectors.load_encoder(ner, model.encoder)
    ner.workers(urgent=True).run(worker.warm, setup.vocabulary, timeout=TIMEOUT_SECONDS)
    worker.warm(setup.vocabulary)  # answers are linked here


def retrain_for_new_encoders(tx: Connection, settings: NerSettings) -> None:
    """A model reads with the encoder that it was trained on, until its successor is live."""
    kinds = sa.select(*models.c["collection_id", "condition", "encoder"])
    kinds = kinds.add_columns(*collections.c["plain", "multilingual"]).order_by(models.c.version)
    rows = tx.execute(kinds.where(collections.c.id == models.c.collection_id))
    # The newest and not the live one, which an owner may have chosen on purpose.
    for job, row in {Retrain(row.collection_id, row.condition): row for row in rows}.items():
        if not row.plain and row.encoder != settings.word_encoder_for(
            multilingual=row.multilingual
        ):
            jobs.add(tx, job, jobs.Priority.REVIEW)


def seed(ner: Resources, setup: Setup, *, urgent: bool) -> Lessons:
    lessons = seed_lessons(setup.seed_languages, setup.types)
    group = (_SHARED, [lesson.text for lesson in lessons])
    return Lessons(lessons, word_vectors.stored(ner, setup.encoder, [group], urgent=urgent)[0])


def make_live(tx: Connection, setup: Setup, condition: str, number: int) -> None:
    key = {"collection_id": setup.collection_id, "condition": condition}
    if number and not tx.execute(_versions(**key).filter_by(version=number)).first():
        raise NotFound(f"There is no version {number} of this model.")
    if number == track(tx, **key).live_version:
        return
    upsert(tx, tracks, [key | {"live_version": number}])
    sittings.outdate(tx, **key)
    if not condition:
        read = sa.true() if setup.tag_records else ~documents.c.record | documents.c.opened
        setups.retag(tx, setup.collection_id, read)


def listed(tx: Connection, collection_id: str, condition: str) -> pb.Models:
    newest = _versions(collection_id, condition).order_by(models.c.version.desc()).limit(_LISTED)
    return pb.Models(
        items=[_message(row) for row in reversed(tx.execute(newest).mappings().all())],
        live_version=track(tx, collection_id, condition).live_version,
        training=jobs.count(tx, Retrain, collection_id) > 0,
        new_answers=len(untrained_answers(tx, collection_id, condition)),
    )


def age(ner: Resources) -> float | None:
    """Seconds since any collection's tagger was last trained."""
    with ner.database.read() as tx:
        created = tx.scalar(sa.select(sa.func.max(models.c.created)))
    return None if created is None else time.time() - float(created)


@dataclass(frozen=True)
class Track:
    live_version: int = 0
    trained_up_to: int = 0


def track(tx: Connection, collection_id: str, condition: str) -> Track:
    row = tx.execute(
        tracks.select().filter_by(collection_id=collection_id, condition=condition)
    ).first()
    return Track(row.live_version, row.trained_up_to) if row else Track()


def untrained_answers(tx: Connection, collection_id: str, condition: str) -> list[str]:
    """The document of each answer that was given since the last training."""
    new = history.verdicts(collection_id, answers.c.document_id).where(
        history.given_under(condition),
        answers.c.sequence > track(tx, collection_id, condition).trained_up_to,
    )
    return list(tx.scalars(new))


def _starter(ner: Resources, setup: Setup, urgent: bool) -> Model:
    """Version 0, trained when first needed. Without a seed corpus it knows nothing."""
    lessons = seed_lessons(setup.seed_languages, setup.types)
    key = f"{_SHARED}/{word_vectors.digest(version('greyling'), setup.encoder, lessons)}"
    with ner.lock(key):
        if not ner.blobs.exists(key):
            vocabulary = Vocabulary(setup.vocabulary.types, setup.vocabulary.starter)
            arguments = [seed(ner, setup, urgent=urgent)], (), vocabulary, not setup.encoder, None
            trained = ner.workers(urgent=True).run(
                worker.learn, *arguments, timeout=TIMEOUT_SECONDS
            )
            ner.blobs.write(key, trained.model)
    return Model(Stored(key, ner.blobs), setup.encoder)


def _versions(collection_id: str, condition: str) -> sa.Select[*tuple[Any, ...]]:
    return models.select().filter_by(collection_id=collection_id, condition=condition)


def _message(row: sa.RowMapping) -> pb.Model:
    fields = {name: row[name] for name in pb.Model.DESCRIPTOR.fields_by_name}
    fields["created"] = Timestamp(seconds=int(row["created"]))
    return pb.Model(**fields)
