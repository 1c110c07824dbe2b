"""Reading documents and deciding on them."""

from typing import Annotated

from fastapi import Query
from pydantic import BaseModel, Field

from greyling_proto.v1 import learner_pb2 as pb

from ....common.enums import number_of
from ....common.rpc import joined
from ...access import Contributor, Viewer
from ...context import Context, RequestId, Services
from ...routing import router
from .fields import Count, DecisionWord, OutcomeWord, Phrase, Prose, Start, add_names

api = router("reviews")


class NewDecision(BaseModel):
    document_id: Phrase
    decision: DecisionWord
    note: Prose = ""
    exclusion_reason: Prose = ""
    reason_sentences: list[Count] = Field(
        [], max_length=50, description="The positions of the sentences that decided it, from 0."
    )
    resolves: bool = Field(False, description="Settles a document that a blind pair has screened.")


class Undoing(BaseModel):
    decision_id: Count = Field(0, description="One of your decisions. By default, the latest.")


@api.get("/reviews/{review_id}/next")
def get_next_document(
    review_id: str,
    access: Contributor,
    services: Services,
    second_opinions: Annotated[
        bool, Query(description="Only documents that one colleague has screened blind.")
    ] = False,
) -> pb.Reading:
    """Your next document. It stays the same, and is kept from colleagues, until you decide."""
    request = pb.NextRequest(
        review_id=review_id, user_id=access.user_id, second_opinions=second_opinions
    )
    return joined(services.learner.GetNext(request), pb.Reading)


@api.get("/reviews/{review_id}/documents/{document_id}")
def get_reading(review_id: str, document_id: str, access: Viewer, gateway: Context) -> pb.Reading:
    """Any document, with its highlights and the decisions on it that you may see."""
    request = pb.ReadingRequest(
        review_id=review_id, user_id=access.user_id, document_id=document_id
    )
    reading = joined(gateway.peers.learner.GetReading(request), pb.Reading)
    add_names(gateway, reading.decisions)
    return reading


@api.post("/reviews/{review_id}/decisions", status_code=201)
def decide(
    review_id: str, body: NewDecision, access: Contributor, gateway: Context, request_id: RequestId
) -> pb.Decision:
    """Decides on any document of the collection. To change your mind, decide again."""
    values = body.model_dump() | {"decision": number_of(pb.Verdict, body.decision)}
    decision = gateway.peers.learner.Decide(
        pb.DecideRequest(
            review_id=review_id, user_id=access.user_id, request_id=request_id, **values
        )
    )
    add_names(gateway, [decision])
    return decision


@api.post("/reviews/{review_id}/undo")
def undo_decision(
    review_id: str,
    access: Contributor,
    gateway: Context,
    request_id: RequestId,
    body: Undoing | None = None,
) -> pb.Decision:
    """Takes back a decision and returns it. The document stands as it did before."""
    request = pb.UndoRequest(review_id=review_id, user_id=access.user_id, request_id=request_id)
    request.decision_id = body.decision_id if body else 0
    decision = gateway.peers.learner.Undo(request)
    add_names(gateway, [decision])
    return decision


@api.get("/reviews/{review_id}/decisions")
def list_decisions(
    review_id: str,
    access: Viewer,
    gateway: Context,
    q: Annotated[str, Query(max_length=500, description="Words of a citation or a note.")] = "",
    decision: OutcomeWord | None = None,
    mine: bool = False,
    unscreened: Annotated[bool, Query(description="List the undecided instead.")] = False,
    page: Start = 0,
) -> pb.History:
    """The screened documents with the decisions that you may see, the latest first."""
    history = gateway.peers.learner.ListHistory(
        pb.HistoryRequest(
            review_id=review_id,
            user_id=access.user_id,
            query=q,
            decision=number_of(pb.Verdict, decision or ""),
            mine=mine,
            unscreened=unscreened,
            start=page,
        )
    )
    add_names(gateway, (made for item in history.items for made in item.decisions))
    return history


@api.get("/reviews/{review_id}/progress")
def get_progress(review_id: str, access: Viewer, services: Services) -> pb.Progress:
    """The counts, the curve and the stopping test, from the decisions that you may see."""
    return services.learner.GetProgress(
        pb.ReviewRequest(review_id=review_id, user_id=access.user_id)
    )
