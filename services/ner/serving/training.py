"""Retraining from people's answers. A new model goes live only if it is no worse."""

import secrets
import time
from collections import defaultdict
from dataclasses import dataclass, replace

import sqlalchemy as sa
from sqlalchemy import Connection

from ...common import jobs
from ...common.database import upsert
from ...common.errors import Conflict
from .. import worker
from ..analysis import Lesson
from ..verdicts import keeping_types, lesson_of
from ..worker import Lessons, Trained
from . import arrivals, files, history, models, setups, sittings, tables, word_vectors
from .resources import TIMEOUT_SECONDS, Resources, file_key, folder_of
from .setups import Setup
from .tables import answers, tracks
from .tasks import Retrain

# Of an annotated file, every tenth sentence is kept aside, and at most so many.
_FILE_STEP = 10
_MOST_FROM_A_FILE = 300


@dataclass(frozen=True)
class Group:
    """Lessons whose vectors are stored together, and go with their document or file."""

    folder: str
    lessons: list[Lesson]
    kept_aside: bool
    document_id: str = ""


def retrain_if_due(ner: Resources, tx: Connection, collection_id: str, condition: str) -> None:
    answered = models.untrained_answers(tx, collection_id, condition)
    completed = sittings.completed(tx, collection_id, set(answered))
    settings = ner.settings
    if (
        len(answered) >= settings.retrain_after_answers
        or completed >= settings.retrain_after_documents
    ):
        jobs.add(tx, Retrain(collection_id, condition), jobs.Priority.REVIEW)


def request(ner: Resources, setup: Setup, condition: str) -> None:
    setup.require_entities()
    if not taught(ner, setup, condition):
        raise Conflict("There is nothing to learn from yet. Answer some questions first.")
    with ner.database.write() as tx:
        jobs.add(tx, Retrain(setup.collection_id, condition), jobs.Priority.REVIEW)


def retrain(ner: Resources, job: Retrain) -> None:
    setup = setups.get(ner, job.collection_id)
    key = {"collection_id": job.collection_id, "condition": job.condition}
    with ner.database.write() as tx:
        latest = tx.scalar(sa.select(sa.func.max(answers.c.sequence)))
        upsert(tx, tracks, [key | {"trained_up_to": latest or 0}])
    groups = taught(ner, setup, job.condition) if setup.types else []
    if all(group.kept_aside for group in groups):
        with ner.database.write() as tx:
            models.make_live(tx, setup, job.condition, 0)
        return
    trained = _train(ner, setup, job.condition, groups)
    blob = f"{folder_of(job.collection_id)}/models/{secrets.token_hex(8)}"
    ner.blobs.write(blob, trained.model)
    with ner.database.write() as tx:
        _add_version(tx, setup, job.condition, blob, trained, groups)


def taught(ner: Resources, setup: Setup, condition: str) -> list[Group]:
    """All that people have taught. Every condition is scored on the same sentences kept aside."""
    groups = [*_from_files(ner, setup), *_from_answers(ner, setup, condition)]
    return [
        replace(group, lessons=[keeping_types(lesson, setup.types) for lesson in group.lessons])
        for group in groups
        if group.lessons
    ]


def _from_files(ner: Resources, setup: Setup) -> list[Group]:
    groups = []
    for file_id, lessons in files.annotations(ner, setup.collection_id):
        aside = range(_FILE_STEP - 1, len(lessons), _FILE_STEP)[:_MOST_FROM_A_FILE]
        folder = file_key(setup.collection_id, file_id)
        groups.append(
            Group(folder, [one for n, one in enumerate(lessons) if n not in aside], False)
        )
        groups.append(Group(folder, [lessons[n] for n in aside], True))
    return groups


def _from_answers(ner: Resources, setup: Setup, condition: str) -> list[Group]:
    by_sentence = defaultdict(list)
    with ner.database.read() as tx:
        for row in tx.execute(history.verdicts(setup.collection_id).order_by(answers.c.sequence)):
            by_sentence[row.text].append(row)
    groups = []
    for rows in by_sentence.values():
        first = rows[0]
        usable = [row for row in rows if first.kept_aside or condition in ("", row.condition)]
        if usable:
            lesson = lesson_of([history.said(row) for row in usable], first.language)
            folder = folder_of(setup.collection_id, first.document_id)
            groups.append(Group(folder, [lesson], first.kept_aside, first.document_id))
    return groups


def _train(ner: Resources, setup: Setup, condition: str, groups: list[Group]) -> Trained:
    texts = [(group.folder, [lesson.text for lesson in group.lessons]) for group in groups]
    vectors = word_vectors.stored(ner, setup.encoder, texts, urgent=False)
    arrivals.erase_if_deleted(ner, [group.document_id for group in groups if group.document_id])
    lessons, kept_aside = [models.seed(ner, setup, urgent=False)], list[Lessons]()
    for group, stored in zip(groups, vectors, strict=True):
        (kept_aside if group.kept_aside else lessons).append(Lessons(group.lessons, stored))
    # A model on other vectors is no rival: the collection's languages or its owner ruled it out.
    live = models.live(ner, setup, condition, urgent=False)
    rival = live.file if live.encoder == setup.encoder else None
    arguments = lessons, kept_aside, setup.vocabulary, not setup.encoder, rival
    return ner.workers(urgent=False).run(worker.learn, *arguments, timeout=TIMEOUT_SECONDS)


def _add_version(
    tx: Connection, setup: Setup, condition: str, blob: str, trained: Trained, groups: list[Group]
) -> None:
    key = {"collection_id": setup.collection_id, "condition": condition}
    setups.count_write(tx, setup.collection_id)
    number = (tx.scalar(sa.select(sa.func.max(tables.models.c.version)).filter_by(**key)) or 0) + 1
    score, rival = trained.score, trained.rival_score
    accepted = not (score and rival) or score.f1 >= rival.f1
    tx.execute(
        tables.models.insert().values(
            **key,
            version=number,
            blob=blob,
            encoder=setup.encoder,
            trained_on=sum(len(group.lessons) for group in groups if not group.kept_aside),
            kept_aside=sum(len(group.lessons) for group in groups if group.kept_aside),
            precision=score and score.precision,
            recall=score and score.recall,
            f1=score and score.f1,
            previous_f1=rival and rival.f1,
            accepted=accepted,
            created=time.time(),
        )
    )
    sittings.outdate(tx, setup.collection_id, condition)
    if accepted:
        models.make_live(tx, setup, condition, number)
