"""Making decisions, and taking them back."""

import time
from dataclasses import replace

from sqlalchemy import Connection

from greyling_proto.v1 import learner_pb2 as pb

from ...common.enums import word_of
from ...common.errors import Conflict, InvalidInput, NotFound
from ...common.ids import collection_of, require_within
from ...common.service import Platform
from ..documents.passages import sentences_of
from ..documents.registry import Registry
from ..screening.ledger import Entry
from . import claims, journal
from .claims import Claim
from .live import LiveReview, LiveReviews

_NO_DOCUMENT = "There is no such document to decide on. It may have failed or been deleted."


class Deciding:
    def __init__(self, platform: Platform, reviews: LiveReviews, claim_seconds: float) -> None:
        self._database = platform.database
        self._peers = platform.peers
        self._registry = Registry(platform)
        self._reviews = reviews
        self._claim_seconds = claim_seconds

    def decide(self, request: pb.DecideRequest) -> Entry:
        collection_id = collection_of(request.review_id)
        require_within(collection_id, request.document_id)
        if request.document_id not in self._reviews.pool(collection_id).catalogue.members:
            self._registry.add_missing(collection_id, [request.document_id])
        draft = self._draft(request)
        with self._reviews.open(request.review_id) as live, self._database.write() as tx:
            live.follow(tx)
            if repeated := journal.made_by_request(tx, live.id, request.request_id):
                return live.ledger.entries[repeated]
            return _enter(tx, live, draft, request.request_id)

    def undo(self, request: pb.UndoRequest) -> Entry:
        with self._reviews.open(request.review_id) as live, self._database.write() as tx:
            live.follow(tx)
            if repeated := journal.made_by_request(tx, live.id, request.request_id):
                return live.ledger.entries[live.ledger.entries[repeated].undoes]
            entry = _to_undo(live, request)
            group = live.catalogue.group_of(entry.document_id)
            if group and entry.id not in live.ledger.undone:
                undoing = Entry(0, entry.document_id, entry.user_id, undoes=entry.id)
                affected = live.catalogue.with_duplicates(group)
                journal.append(tx, live.id, [undoing], affected, request.request_id)
                until = time.time() + self._claim_seconds
                again = Claim(group, live.row.version, entry.method, entry.ranked_up_to, until)
                claims.take(tx, live.id, entry.user_id, again)
            return entry

    def _draft(self, request: pb.DecideRequest) -> Entry:
        decision = word_of(pb.Verdict, request.decision)
        if decision not in ("relevant", "irrelevant", "maybe"):
            raise InvalidInput("A decision is relevant, irrelevant or maybe.")
        if request.exclusion_reason and decision != "irrelevant":
            raise InvalidInput("Only an irrelevant document can have an exclusion reason.")
        return Entry(
            0,
            request.document_id,
            request.user_id,
            decision,
            origin="resolved" if request.resolves else "screened",
            note=request.note,
            exclusion_reason=request.exclusion_reason,
            reasons=self._quote(request.document_id, sorted(set(request.reason_sentences))),
        )

    def _quote(self, document_id: str, positions: list[int]) -> list[tuple[int, str]]:
        if not positions:
            return []
        document = next(self._peers.documents([document_id], with_text=True), None)
        if document is None:
            raise NotFound(_NO_DOCUMENT)
        if positions[-1] >= len(document.text.starts):
            raise InvalidInput(f"The document has no sentence {positions[-1]}. They count from 0.")
        return list(zip(positions, sentences_of(document.text, positions), strict=True))


def _enter(tx: Connection, live: LiveReview, draft: Entry, request_id: str) -> Entry:
    group = live.catalogue.group_of(draft.document_id)
    if group is None:
        raise NotFound(_NO_DOCUMENT)
    if draft.origin == "resolved" and not (live.review.blind and len(live.ledger.votes(group)) > 1):
        raise Conflict("Only a document that two people have screened blind can be resolved.")
    standing = live.ledger.standing(group, draft.user_id)
    if standing and _substance(standing.entries[-1]) == _substance(draft):
        return standing.entries[-1]  # a double click must not take two undos
    if live.review.blind:
        draft = replace(draft, document_id=live.ledger.copy_voted_on(group))
    claim = claims.held(tx, live.id).get(draft.user_id)
    if claim and claim.document_id == group:
        draft = replace(draft, method=claim.method, ranked_up_to=claim.ranked_up_to)
    claims.release(tx, live.id, draft.user_id)
    return journal.append(tx, live.id, [draft], live.catalogue.with_duplicates(group), request_id)[
        0
    ]


def _substance(entry: Entry) -> tuple[object, ...]:
    reasons = [text for _, text in entry.reasons]
    return entry.user_id, entry.origin, entry.decision, entry.note, entry.exclusion_reason, reasons


def _to_undo(live: LiveReview, request: pb.UndoRequest) -> Entry:
    if not request.decision_id:
        if latest := live.ledger.latest_by(request.user_id):
            return latest
        raise Conflict("You have no decision to undo.")
    entry = live.ledger.entries.get(request.decision_id)
    if entry is None or entry.undoes or entry.user_id != request.user_id:
        raise NotFound(f"You have made no decision {request.decision_id} in this review.")
    return entry
