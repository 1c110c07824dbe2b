"""What a review yields: its report, its flow diagram and its exports."""

from collections.abc import Iterator
from itertools import chain

from fastapi import Response

from greyling_proto.v1 import learner_pb2 as pb
from greyling_proto.v1.ingest_pb2 import ListSourcesRequest

from ....common.batches import batched
from ....common.enums import word_of
from ...access import Viewer
from ...context import Context, Gateway, Services
from ...crowding import EXPORTS
from ...exports import Format, Row, download, row_of
from ...exports.prisma import flow_diagram
from ...routing import router
from .fields import OutcomeWord, add_names

api = router("reviews")

_INCLUDED = {"relevant": "1", "irrelevant": "0"}


@api.get("/reviews/{review_id}/report")
def get_report(review_id: str, _: Viewer, gateway: Context) -> pb.Report:
    """The team's counts, agreement and stopping test, and a paragraph for a methods section."""
    report = gateway.peers.learner.GetReport(pb.ReviewRequest(review_id=review_id))
    add_names(gateway, report.reviewers)
    return report


@api.get("/reviews/{review_id}/prisma.svg", response_class=Response)
def get_flow_diagram(review_id: str, access: Viewer, services: Services) -> Response:
    """A PRISMA 2020 flow diagram."""
    report = services.learner.GetReport(pb.ReviewRequest(review_id=review_id))
    sources = services.ingest.ListSources(ListSourcesRequest(collection_id=access.collection_id))
    return Response(flow_diagram(report, sources.items), media_type="image/svg+xml")


@api.get("/reviews/{review_id}/export", response_class=Response, dependencies=[EXPORTS])
def export_review(
    review_id: str,
    access: Viewer,
    gateway: Context,
    format: Format = "csv",
    decision: OutcomeWord | None = None,
) -> Response:
    """Every document, or those with one decision: the screened first, then the rest by rank."""
    request = pb.ReviewRequest(review_id=review_id, user_id=access.user_id)
    question = gateway.peers.learner.GetReview(request).question
    # Taken whole, since a large workbook takes longer to write than a call may last.
    parts = list(gateway.peers.learner.ListRanked(request))
    standings = chain.from_iterable(part.items for part in parts)
    wanted = (item for item in standings if decision in (None, word_of(pb.Verdict, item.decision)))
    return download(_rows(gateway, wanted), format, question)


def _rows(gateway: Gateway, standings: Iterator[pb.Standing]) -> Iterator[Row]:
    for batch in batched(standings):
        by_id = {standing.document_id: standing for standing in batch}
        add_names(gateway, (made for standing in batch for made in standing.decisions))
        for document in gateway.peers.documents(by_id, with_fields=True):
            duplicate = "yes" if document.duplicate_of else ""
            yield row_of(document, **_columns(by_id[document.id]), duplicate=duplicate)


def _columns(standing: pb.Standing) -> Row:
    decision = word_of(pb.Verdict, standing.decision)
    return {
        "decision": decision,
        "included": _INCLUDED.get(decision, ""),
        "exclusion_reason": standing.exclusion_reason,
        "decision_note": "\n".join(
            dict.fromkeys(made.note for made in standing.decisions if made.note)
        ),
        "reason_sentences": "\n".join(
            dict.fromkeys(reason.text for made in standing.decisions for reason in made.reasons)
        ),
        "decided_by": "; ".join(map(_who_and_what, standing.decisions)),
        "rank": str(standing.rank),
        "document_id": standing.document_id,
    }


def _who_and_what(made: pb.Decision) -> str:
    resolving = " (resolving)" if made.origin == pb.ORIGIN_RESOLVED else ""
    return f"{made.user_name or 'imported'}{resolving}: {word_of(pb.Verdict, made.decision)}"
