"""Serving documents to reviewers."""

import time
from collections.abc import Iterator
from contextlib import nullcontext

from sqlalchemy import Connection

from greyling_proto.v1 import learner_pb2 as pb

from ...common.errors import NotFound, Unavailable
from ...common.ids import collection_of
from ...common.service import Platform
from ..documents.registry import Registry
from ..ranking import Hbm
from . import claims
from .claims import Claim
from .live import LiveReview, LiveReviews
from .readings import Choice, Readings

# How long a call waits for a new review's documents, before it asks the caller to come back.
_PATIENCE_SECONDS = 15


class Queue:
    def __init__(
        self, platform: Platform, reviews: LiveReviews, hbm: Hbm, claim_seconds: float
    ) -> None:
        self._database = platform.database
        self._peers = platform.peers
        self._lulls = platform.lulls
        self._registry = Registry(platform)
        self._reviews = reviews
        self._readings = Readings(platform.peers, hbm)
        self._claim_seconds = claim_seconds

    def next(self, request: pb.NextRequest) -> pb.Reading:
        for tried, _ in enumerate(_patiently()):
            # Someone who has to wait is waiting for bulk work, and must not hold it back.
            with nullcontext() if tried else self._lulls.call():
                with self._reviews.open(request.review_id) as live:
                    found = self._try_next(live, request) if live.can_rank() else None
                if reading := self._readings.of(found) if isinstance(found, Choice) else found:
                    return reading
        return pb.Reading(state=pb.STATE_PREPARING)

    def wait_for_start(self, review_id: str) -> None:
        """A review that is a moment old would otherwise seem to have no documents."""
        for _ in _patiently():
            with self._reviews.open(review_id) as live:
                if live.row.ready_at is not None:
                    return

    def wait_for_documents(self, review_id: str) -> None:
        """A report or an export covers whatever was ready when it was asked for."""
        ready = self._peers.collection(collection_of(review_id)).document_count
        for _ in _patiently():
            with self._reviews.open(review_id) as live:
                if live.row.ready_at is not None and len(live.catalogue.members) >= ready:
                    return
            ready = min(ready, self._peers.collection(collection_of(review_id)).document_count)
        raise Unavailable("The review is still taking in its documents. Try again in a minute.")

    def chosen(self, request: pb.ReadingRequest) -> pb.Reading:
        self._registry.add_missing(collection_of(request.review_id), [request.document_id])
        with self._reviews.open(request.review_id) as live:
            document_id = live.catalogue.group_of(request.document_id)
            choice = Choice.of(live, request.user_id, document_id) if document_id else None
        if choice and (reading := self._readings.of(choice)):
            return reading
        raise NotFound("There is no such document to screen. It may have failed or been deleted.")

    def _try_next(self, live: LiveReview, request: pb.NextRequest) -> Choice | pb.Reading | None:
        """None if it is worth trying again in a moment."""
        with self._database.read() as tx:
            held = claims.held(tx, live.id)
        edition = live.pool.edition
        claim = _standing_claim(live, request, held) or _new_claim(live, request, held)
        if claim is None:
            return self._nothing_to_serve(live, request, edition.change)
        claim = claim._replace(expires_at=time.time() + self._claim_seconds)
        with self._database.write() as tx:
            if not _take(tx, live, request.user_id, claim):
                return None
        return Choice.of(live, request.user_id, claim.document_id)

    def _nothing_to_serve(
        self, live: LiveReview, request: pb.NextRequest, ranked_up_to: int
    ) -> pb.Reading | None:
        collection = self._peers.collection(live.review.collection_id)
        view = live.view(request.user_id)
        unranked = live.catalogue.newest_arrival(besides=view.screened) > ranked_up_to
        if unranked or collection.document_count > len(live.catalogue.members):
            return None
        if request.second_opinions:
            return pb.Reading(state=pb.STATE_WAITING if view.half_screened else pb.STATE_FINISHED)
        if collection.processing_count:
            return pb.Reading(state=pb.STATE_PREPARING)
        left = live.catalogue.pool.keys() - view.screened.keys()
        return pb.Reading(state=pb.STATE_WAITING if left else pb.STATE_FINISHED)


def _patiently() -> Iterator[None]:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while time.monotonic() < deadline:
        yield
        time.sleep(0.05)


def _standing_claim(
    live: LiveReview, request: pb.NextRequest, held: dict[str, Claim]
) -> Claim | None:
    """The document that the reviewer already has open: a reload must not change it."""
    claim, view = held.get(request.user_id), live.view(request.user_id)
    if claim is None or claim.version != live.row.version:
        return None
    if request.second_opinions and claim.document_id not in view.half_screened:
        return None
    return claim if _is_free(live, request.user_id, claim.document_id, held) else None


def _new_claim(live: LiveReview, request: pb.NextRequest, held: dict[str, Claim]) -> Claim | None:
    known, guide = live.pool.edition.change, live.guide(request.user_id)
    ranker, view = guide.ranker, guide.view
    open_elsewhere = claims.against(request.user_id, held)
    skip = view.set_aside | {
        id_ for id_ in open_elsewhere if not _is_free(live, request.user_id, id_, held)
    }
    among = view.half_screened if request.second_opinions else None
    best = ranker.next(1, skip, among)
    if best and best[0] not in live.catalogue.pool:  # the corpus has yet to hear that it is gone
        gone = set(live.catalogue.regrouped).difference(live.catalogue.pool)
        best = ranker.next(1, skip | gone, among)
    if not best:
        return None
    ranked_up_to = known if ranker.by_certainty and among is None else 0
    return Claim(best[0], live.row.version, ranker.method.name, ranked_up_to, 0)


def _take(tx: Connection, live: LiveReview, user_id: str, claim: Claim) -> bool:
    """Claims the document, unless another process has given it away since we looked."""
    live.follow(tx)
    free = _is_free(live, user_id, claim.document_id, claims.held(tx, live.id))
    if free:
        claims.take(tx, live.id, user_id, claim)
    return free


def _is_free(live: LiveReview, user_id: str, document_id: str, held: dict[str, Claim]) -> bool:
    if document_id not in live.catalogue.pool or live.ledger.standing(document_id, user_id):
        return False
    readers = len(live.ledger.votes(document_id)) + claims.against(user_id, held)[document_id]
    return readers < (2 if live.review.blind else 1)
