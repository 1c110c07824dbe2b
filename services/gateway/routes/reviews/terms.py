"""Creating reviews, and changing their terms."""

from typing import Annotated

from google.protobuf.empty_pb2 import Empty
from pydantic import BaseModel, Field

from greyling_proto.v1 import learner_pb2 as pb

from ....common.rpc import joined
from ...access import Contributor, Owner, SignedIn, Viewer
from ...context import RequestId, Services
from ...routing import router
from .fields import Phrase, Prose, Question, Start

api = router("reviews")

Phrases = Annotated[list[Phrase], Field(max_length=200)]


class _Terms(BaseModel):
    inclusion_criteria: Prose = ""
    exclusion_criteria: Prose = ""
    exclusion_reasons: Phrases = []
    include_words: Phrases = []
    exclude_words: Phrases = []
    key_papers: list[Prose] = Field([], max_length=20)
    method: Phrase = "blend"
    recall_target: float = Field(0.95, ge=0.5, le=1)
    confidence: float = Field(0.95, ge=0.5, le=0.999)


class NewReview(_Terms):
    question: Question
    blind: bool = False
    use_imported_decisions: bool = True


class ReviewChanges(_Terms, extra="forbid"):
    """What is left out stays as it is."""

    question: Question = Field(default_factory=str)


@api.get("/screening-methods")
def list_screening_methods(_: SignedIn, services: Services) -> pb.Methods:
    return services.learner.ListMethods(Empty())


@api.post("/collections/{collection_id}/reviews", status_code=201)
def create_review(
    collection_id: str, body: NewReview, _: Contributor, services: Services, request_id: RequestId
) -> pb.Review:
    """Only the question is needed. It ranks the documents until there are decisions."""
    review = pb.Review(collection_id=collection_id, **body.model_dump())
    return services.learner.CreateReview(
        pb.CreateReviewRequest(review=review, request_id=request_id)
    )


@api.get("/collections/{collection_id}/reviews")
def list_reviews(collection_id: str, _: Viewer, services: Services, page: Start = 0) -> pb.Reviews:
    request = pb.ListReviewsRequest(collection_id=collection_id, start=page)
    return joined(services.learner.ListReviews(request), pb.Reviews)


@api.get("/reviews/{review_id}")
def get_review(review_id: str, _: Viewer, services: Services) -> pb.Review:
    return services.learner.GetReview(pb.ReviewRequest(review_id=review_id))


@api.patch("/reviews/{review_id}")
def change_review(
    review_id: str, body: ReviewChanges, _: Contributor, services: Services
) -> pb.Review:
    """Every decision stays, whichever method takes over."""
    changes = body.model_dump(exclude_unset=True)
    request = pb.UpdateReviewRequest(review=pb.Review(id=review_id, **changes), fields=changes)
    return services.learner.UpdateReview(request)


@api.delete("/reviews/{review_id}", status_code=204)
def delete_review(review_id: str, _: Owner, services: Services) -> None:
    """Its decisions go with it. The documents stay."""
    services.learner.DeleteReview(pb.ReviewRequest(review_id=review_id))
