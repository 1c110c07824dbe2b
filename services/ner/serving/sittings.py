"""Sittings: the questions chosen for one document, or for the collection's queue."""

from bisect import bisect_left
from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import Connection, Row

from greyling_proto.v1 import ner_pb2 as pb

from ...common import jobs
from ...common.enums import number_of
from ...common.ids import new_id, require_within
from . import arrivals, history, mentions, setups, study
from .resources import Resources
from .tables import answers, questions, sittings
from .tasks import Ask


def question_id(collection_id: str, condition: str, text: str) -> str:
    """It follows from the wording, so a sentence that recurs is one question."""
    return new_id(collection_id, f"question {condition} {text.casefold()}")


def listed(ner: Resources, request: pb.ListQuestionsRequest) -> pb.Questions:
    collection_id, scope = request.collection_id, request.document_id
    setup = setups.get(ner, collection_id)
    if scope:
        require_within(collection_id, scope)
        if state := arrivals.state_without_tagging(ner, setup, scope):
            return pb.Questions(state=state)
    with ner.database.read() as tx:
        condition = study.condition_of(tx, collection_id, request.user_id)
        key = {"collection_id": collection_id, "scope": scope, "condition": condition}
        sitting = tx.execute(sittings.select().filter_by(**key)).first()
        ids = sitting.question_ids if sitting else []
        closed = _closed(tx, collection_id, ids)
        items = _questions(tx, [id_ for id_ in ids if id_ not in closed], setup.types)
    # A document keeps its questions until someone asks for more. The queue follows the model.
    due = sitting is None or request.renew or (sitting.stale and not (scope and ids))
    if due:
        with ner.database.write() as tx:
            if request.renew:
                tx.execute(sittings.delete().filter_by(**key))
                items, closed = [], set()
            jobs.add(tx, Ask(collection_id, scope, condition), jobs.Priority.WAITING)
    titles = {d.id: d.title for d in ner.peers.documents({item.document_id for item in items})}
    for item in items:
        item.document_title = titles.get(item.document_id, "")
    return pb.Questions(
        state=pb.STATE_PENDING if due and not items else pb.STATE_READY,
        items=[item for item in items if item.document_id in titles],
        answered=len(closed),
        condition=number_of(pb.Condition, condition),
    )


def completed(tx: Connection, collection_id: str, document_ids: Collection[str]) -> int:
    """How many of these documents had questions, and have none left."""
    theirs = sittings.select().filter_by(collection_id=collection_id)
    return len(
        {
            row.scope
            for row in tx.execute(theirs.where(sittings.c.scope.in_(document_ids))).all()
            if 0 < len(row.question_ids) == len(_closed(tx, collection_id, row.question_ids))
        }
    )


def outdate(tx: Connection, collection_id: str, condition: str) -> None:
    key = {"collection_id": collection_id, "condition": condition}
    tx.execute(sittings.update().filter_by(**key).values(stale=True))


def _closed(tx: Connection, collection_id: str, question_ids: Sequence[str]) -> set[str]:
    answered = history.standing(collection_id, answers.c.question_id)
    return set(tx.scalars(answered.where(answers.c.question_id.in_(question_ids))))


def _questions(tx: Connection, ids: Sequence[str], types: Collection[str]) -> list[pb.Question]:
    rows = {row.id: row for row in tx.execute(questions.select().where(questions.c.id.in_(ids)))}
    taggings = mentions.read(tx, {row.document_id for row in rows.values()})
    return [
        pb.Question(
            id=row.id,
            document_id=row.document_id,
            sentence=row.sentence,
            text=row.text,
            mentions=[s for s in _suggested(row, taggings.get(row.document_id)) if s.type in types],
        )
        for row in (rows[id_] for id_ in ids if id_ in rows)
    ]


def _suggested(question: Row[Any], tagging: pb.Tagging | None) -> list[pb.Span]:
    """A participant sees their own model's mentions; others, what the document shows by now."""
    if question.condition or tagging is None:
        return [
            pb.Span(start=start, end=end, type=type_) for start, end, type_ in question.suggested
        ]
    start, end = question.start, question.start + len(question.text)
    first, last = (bisect_left(tagging.mentions, at, key=lambda m: m.start) for at in (start, end))
    return [
        pb.Span(start=m.start - start, end=min(m.end, end) - start, type=m.type)
        for m in tagging.mentions[first:last]
    ]
