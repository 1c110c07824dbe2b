"""A review's terms: its question, criteria, method and stopping target."""

import time
from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa
from google.protobuf.json_format import MessageToDict, ParseDict
from sqlalchemy import Connection, Row

from greyling_proto.v1 import events_pb2
from greyling_proto.v1.learner_pb2 import Review

from ...common import jobs
from ...common.database import insert_new
from ...common.errors import Conflict, InvalidInput, NotFound
from ...common.events import publish
from ...common.jobs import Priority
from ..ranking import Passage, method_named
from ..tables import collections, reviews
from ..tasks import Encode, StartReview

MAX_REVIEWS = 100  # in a collection


_BY_ID = reviews.select().filter_by(id=sa.bindparam("id"))


def row_of(tx: Connection, review_id: str) -> Row[Any]:
    row = tx.execute(_BY_ID, {"id": review_id}).first()
    if row is None:
        raise NotFound("There is no such review. It may have been deleted.")
    return row


def review_of(row: Row[Any]) -> Review:
    review = ParseDict(row.terms, Review())
    review.created_at.FromSeconds(int(row.created_at))
    return review


def all_in(tx: Connection, collection_id: str) -> list[Review]:
    """The newest first."""
    query = sa.select(*reviews.c["terms", "created_at"]).order_by(reviews.c.created_at.desc())
    return [review_of(row) for row in tx.execute(query.filter_by(collection_id=collection_id))]


def ids_in(tx: Connection, *collection_ids: str) -> list[str]:
    query = sa.select(reviews.c.id).where(reviews.c.collection_id.in_(collection_ids))
    return list(tx.scalars(query))


def create(tx: Connection, review: Review) -> Review:
    if len(set(ids_in(tx, review.collection_id)) - {review.id}) >= MAX_REVIEWS:
        raise Conflict(f"A collection can have {MAX_REVIEWS} reviews. Delete one first.")
    insert_new(tx, collections, [{"id": review.collection_id}])
    row = {"id": review.id, "collection_id": review.collection_id, "terms": _checked(review)}
    if insert_new(tx, reviews, [row | {"created_at": time.time()}]):
        jobs.add(tx, StartReview(review.collection_id, review.id), Priority.WAITING)
    return review_of(row_of(tx, review.id))


def update(tx: Connection, changes: Review, fields: Sequence[str]) -> Review:
    review = review_of(row_of(tx, changes.id))
    for field in fields:
        review.ClearField(field)  # type: ignore[arg-type]
        review.MergeFrom(Review(**{field: getattr(changes, field)}))
    changed = {"terms": _checked(review), "version": reviews.c.version + 1, "sought_encoder": ""}
    tx.execute(reviews.update().filter_by(id=review.id).values(changed))
    jobs.add(tx, Encode(review.collection_id), Priority.REVIEW)
    return review


def delete(tx: Connection, review_id: str) -> None:
    collection_id = row_of(tx, review_id).collection_id
    tx.execute(reviews.delete().filter_by(id=review_id))
    publish(tx, events_pb2.ReviewDeleted(collection_id=collection_id, review_id=review_id))


def sought(review: Review) -> list[Passage]:
    """What is known to be relevant before any decision: the question, and each key paper."""
    words = ", ".join(word.rstrip("*") for word in review.include_words)
    texts = ["\n".join([review.question, review.inclusion_criteria, words]), *review.key_papers]
    lines = ([line for line in text.splitlines() if line.strip()] for text in texts)
    return [Passage(sentences, title=sentences[0]) for sentences in lines if sentences]


def _checked(review: Review) -> dict[str, Any]:
    if not method_named(review.method).live:
        raise InvalidInput(f"{review.method} is too slow for a live review. It can be simulated.")
    return MessageToDict(review, preserving_proto_field_name=True)
