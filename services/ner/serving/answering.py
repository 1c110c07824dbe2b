"""Taking answers and undoing them."""

import time
from typing import Any

import sqlalchemy as sa
from google.protobuf.timestamp_pb2 import Timestamp
from sqlalchemy import Connection, Row

from greyling_proto.v1 import events_pb2
from greyling_proto.v1 import ner_pb2 as pb
from greyling_proto.v1.ingest_pb2 import Document

from ...common import events, jobs
from ...common.batches import batched
from ...common.database import insert_new
from ...common.enums import number_of
from ...common.errors import Conflict, Forbidden, InvalidInput, NotFound
from ...common.ids import new_id
from .. import verdicts
from . import history, mentions, setups, study, texts, training
from .resources import Resources
from .sittings import question_id
from .tables import answers, documents, questions
from .tasks import Refresh, Spread

_KEEP_ASIDE_EVERY = 5
_PAGE_SIZE = 200
_SPREAD_SLICE = 500


def answer_question(ner: Resources, request: pb.AnswerQuestionRequest) -> pb.Answer:
    with ner.database.read() as tx:
        question = tx.execute(questions.select().filter_by(id=request.question_id)).first()
    if question is None:
        raise NotFound("There is no such question. Its document may have been replaced or deleted.")
    return _add(ner, request, _document(ner, question.document_id), question.text, question.id)


def correct_sentence(ner: Resources, request: pb.CorrectSentenceRequest) -> pb.Answer:
    document = _document(ner, request.document_id)
    text = document.text
    if request.revision not in ("", document.revision):
        raise Conflict("The document's text has changed since you read it. Open it again.")
    if request.sentence >= len(text.starts):
        raise InvalidInput(f"The document has {len(text.starts)} sentences, counted from 0.")
    sentence = text.content[text.starts[request.sentence] : text.ends[request.sentence]]
    return _add(ner, request, document, sentence, "")


def undo(ner: Resources, request: pb.UndoAnswerRequest) -> None:
    with ner.database.write() as tx:
        row = tx.execute(answers.select().filter_by(id=request.answer_id, undoes=None)).first()
        if row is None:
            raise NotFound("There is no such answer.")
        if row.user_id != request.person.id and not request.anyones:
            raise Forbidden("Only an owner can undo someone else's answer.")
        record = _record(row.collection_id, f"undo {row.id}", row.document_id, request.person)
        if insert_new(tx, answers, [record | {"undoes": row.id}]):
            _announce(tx, row, request.person)
    _refresh(ner, row.collection_id, row.document_id)


def listed(tx: Connection, request: pb.PageRequest) -> pb.Answers:
    newest = history.standing(request.collection_id).order_by(answers.c.sequence.desc())
    older = newest.where(answers.c.sequence <= request.page) if request.page else newest
    rows = tx.execute(older.limit(_PAGE_SIZE + 1)).all()
    next_page = str(rows[-1].sequence) if len(rows) > _PAGE_SIZE else None
    return pb.Answers(items=map(_message, rows[:_PAGE_SIZE]), next_page=next_page)


def refresh(ner: Resources, job: Refresh) -> None:
    _refresh(ner, job.collection_id, job.document_id)


def spread(ner: Resources, job: Spread) -> None:
    mine = (
        sa.select(documents.c.id)
        .filter_by(collection_id=job.collection_id)
        .order_by(documents.c.id)
    )
    with ner.database.read() as tx:
        verdict = tx.scalar(sa.select(answers.c.verdict).filter_by(id=job.answer_id))
        ids = tx.scalars(mine.where(documents.c.id > job.after).limit(_SPREAD_SLICE)).all()
    wordings = [rule.text for rule in pb.Verdict.FromString(verdict or b"").everywhere]
    touched = [d for d in texts.read(ner, ids) if any(map(d.text.content.__contains__, wordings))]
    for some in batched(touched, 20):
        mentions.refresh(ner, setups.get(ner, job.collection_id), some)
    if wordings and len(ids) == _SPREAD_SLICE:
        with ner.database.write() as tx:
            jobs.add(tx, Spread(job.collection_id, job.answer_id, ids[-1]), jobs.Priority.REVIEW)


def _add(
    ner: Resources,
    request: pb.AnswerQuestionRequest | pb.CorrectSentenceRequest,
    document: Document,
    text: str,
    asked_id: str,
) -> pb.Answer:
    setup = setups.get(ner, document.collection_id)
    setup.require_entities()
    collection_id, verdict = setup.collection_id, request.verdict
    verdicts.check(verdict, text, setup.types)
    whole = request.HasField("verdict") and not verdict.partial
    record = _record(collection_id, request.request_id, document.id, request.person) | {
        "text": text,
        "language": document.language,
        "verdict": verdict.SerializeToString() if request.HasField("verdict") else None,
        "has_rules": bool(verdict.everywhere),
    }
    with ner.database.write() as tx:
        if tx.execute(documents.select().filter_by(id=document.id)).first() is None:
            raise Conflict("This document has not been tagged yet. Try again in a moment.")
        condition = record["condition"] = study.condition_of(tx, collection_id, request.person.id)
        # Correcting a whole sentence also answers whatever question there may be on it.
        record["question_id"] = asked_id or (question_id(collection_id, condition, text) * whole)
        record["kept_aside"] = whole and _is_turn_to_keep_aside(tx, collection_id)
        new = insert_new(tx, answers, [record])
        row = tx.execute(answers.select().filter_by(id=record["id"])).one()
        if new:
            _announce(tx, row, request.person)
            for track in {"", condition}:
                training.retrain_if_due(ner, tx, collection_id, track)
    mentions.refresh(ner, setup, [document])
    return _message(row)


def _record(
    collection_id: str, request_id: str, document_id: str, person: pb.Person
) -> dict[str, Any]:
    return dict.fromkeys(["question_id", "text", "language", "condition"], "") | {
        "id": new_id(collection_id, request_id),
        "collection_id": collection_id,
        "document_id": document_id,
        "user_id": person.id,
        "expert": person.expert,
        "created": time.time(),
    }


def _is_turn_to_keep_aside(tx: Connection, collection_id: str) -> bool:
    """Decided once, when an answer arrives, so no model has ever trained on what scores it."""
    counts = sa.func.count(), sa.func.count().filter(answers.c.kept_aside)
    answered, aside = tx.execute(
        history.verdicts(collection_id, *counts).where(answers.c.question_id != "")
    ).one()
    return bool(aside < (answered + 1) // _KEEP_ASIDE_EVERY)


def _announce(tx: Connection, answer: Row[Any], person: pb.Person) -> None:
    collection_id = answer.collection_id
    setups.count_write(tx, collection_id)
    answered = events_pb2.Answered(
        collection_id=collection_id,
        document_ids=[answer.document_id],
        user_id=person.id,
        expert=person.expert,
    )
    events.publish(tx, answered)
    # The caller refreshes the document at once. The job does it if the caller is cut short.
    jobs.add(tx, Refresh(collection_id, answer.document_id), jobs.Priority.REVIEW, delay=2)
    if answer.has_rules:
        jobs.add(tx, Spread(collection_id, answer.id), jobs.Priority.REVIEW)


def _refresh(ner: Resources, collection_id: str, document_id: str) -> None:
    mentions.refresh(ner, setups.get(ner, collection_id), texts.read(ner, [document_id]))


def _document(ner: Resources, document_id: str) -> Document:
    for document in texts.read(ner, [document_id]):
        return document
    raise NotFound("There is no such document, or it has no text.")


def _message(row: Row[Any]) -> pb.Answer:
    return pb.Answer(
        id=row.id,
        document_id=row.document_id,
        question_id=row.question_id,
        text=row.text,
        verdict=None if row.verdict is None else pb.Verdict.FromString(row.verdict),
        user_id=row.user_id,
        expert=row.expert,
        condition=number_of(pb.Condition, row.condition),
        created=Timestamp(seconds=int(row.created)),
    )
