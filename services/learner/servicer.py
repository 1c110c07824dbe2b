"""The learner's calls."""

from collections.abc import Iterator
from contextlib import suppress

from google.protobuf.empty_pb2 import Empty
from grpc import ServicerContext

from greyling_proto.v1 import learner_pb2 as pb
from greyling_proto.v1.common_pb2 import Chunk
from greyling_proto.v1.learner_pb2_grpc import LearnerServicer

from ..common.batches import batched
from ..common.errors import NotFound
from ..common.ids import collection_of, new_id
from ..common.rpc import chunks
from ..common.service import Platform
from .ranking import METHODS
from .reviews import listing, reporting, terms
from .reviews.deciding import Deciding
from .reviews.live import LiveReviews
from .reviews.queue import Queue
from .reviews.replies import decision_of
from .screening.ledger import TEAM


class Learner(LearnerServicer):
    def __init__(
        self, platform: Platform, live: LiveReviews, queue: Queue, deciding: Deciding
    ) -> None:
        self._database = platform.database
        self._peers = platform.peers
        self._lulls = platform.lulls
        self._live = live
        self._queue = queue
        self._deciding = deciding

    def ListMethods(self, request: Empty, context: ServicerContext) -> pb.Methods:
        live = (method for method in METHODS.values() if method.live)
        return pb.Methods(items=[pb.Method(name=m.name, summary=m.summary) for m in live])

    def CreateReview(self, request: pb.CreateReviewRequest, context: ServicerContext) -> pb.Review:
        request.review.id = new_id(request.review.collection_id, request.request_id)
        with self._database.write() as tx:
            return terms.create(tx, request.review)

    def ListReviews(
        self, request: pb.ListReviewsRequest, context: ServicerContext
    ) -> Iterator[Chunk]:
        with self._database.read() as tx:
            reviews = terms.all_in(tx, request.collection_id)
        end = request.start + listing.PAGE_SIZE
        next_page = str(end) if end < len(reviews) else None
        return chunks(pb.Reviews(items=reviews[request.start : end], next_page=next_page))

    def GetReview(self, request: pb.ReviewRequest, context: ServicerContext) -> pb.Review:
        with self._database.read() as tx:
            return terms.review_of(terms.row_of(tx, request.review_id))

    def UpdateReview(self, request: pb.UpdateReviewRequest, context: ServicerContext) -> pb.Review:
        with self._database.write() as tx:
            return terms.update(tx, request.review, request.fields)

    def DeleteReview(self, request: pb.ReviewRequest, context: ServicerContext) -> Empty:
        with self._database.write() as tx:
            terms.delete(tx, request.review_id)
        return Empty()

    def GetNext(self, request: pb.NextRequest, context: ServicerContext) -> Iterator[Chunk]:
        return chunks(self._queue.next(request))

    def GetReading(self, request: pb.ReadingRequest, context: ServicerContext) -> Iterator[Chunk]:
        return chunks(self._queue.chosen(request))

    def Decide(self, request: pb.DecideRequest, context: ServicerContext) -> pb.Decision:
        with self._lulls.call():
            return decision_of(self._deciding.decide(request))

    def Undo(self, request: pb.UndoRequest, context: ServicerContext) -> pb.Decision:
        return decision_of(self._deciding.undo(request))

    def GetProgress(self, request: pb.ReviewRequest, context: ServicerContext) -> pb.Progress:
        self._queue.wait_for_start(request.review_id)
        collection = self._peers.collection(collection_of(request.review_id))
        with self._lulls.call(), self._live.open(request.review_id) as live:
            return reporting.progress(live, request.user_id, collection)

    def GetReport(self, request: pb.ReviewRequest, context: ServicerContext) -> pb.Report:
        self._queue.wait_for_documents(request.review_id)
        collection = self._peers.collection(collection_of(request.review_id))
        with self._live.open(request.review_id) as live:
            return reporting.report(live, collection)

    def ListHistory(self, request: pb.HistoryRequest, context: ServicerContext) -> pb.History:
        self._queue.wait_for_start(request.review_id)
        with self._live.open(request.review_id) as live:
            return listing.history(live, request)

    def ListRanked(
        self, request: pb.ReviewRequest, context: ServicerContext
    ) -> Iterator[pb.Standings]:
        self._queue.wait_for_documents(request.review_id)
        self._live.pool(collection_of(request.review_id)).catch_up()
        with self._live.open(request.review_id) as live:
            ranked = listing.ranked(live, request.user_id)
        return (pb.Standings(items=batch) for batch in batched(ranked, 50))

    def ListOutcomes(
        self, request: pb.OutcomesRequest, context: ServicerContext
    ) -> Iterator[pb.Outcomes]:
        with self._database.read() as tx:
            review_ids = terms.ids_in(tx, request.collection_id)
        for review_id in review_ids:
            outcomes = pb.Outcomes()
            with suppress(NotFound), self._live.open(review_id) as live:  # it may just have gone
                outcomes.items.extend(listing.outcomes(live, request.document_ids))
            yield outcomes

    def GetVisibility(
        self, request: pb.VisibilityRequest, context: ServicerContext
    ) -> pb.Visibility:
        with self._database.read() as tx:
            ids = terms.ids_in(tx, *request.collection_ids)
        visible = [TEAM, request.user_id]
        items = [pb.VisibleReview(review_id=id_, reviewer_ids=visible) for id_ in ids]
        return pb.Visibility(items=items)
