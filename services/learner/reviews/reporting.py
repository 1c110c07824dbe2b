"""A review's progress for one reviewer, and its result for the team."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from greyling_proto.v1 import learner_pb2 as pb
from greyling_proto.v1.ingest_pb2 import Collection

from ..screening.agreement import cohens_kappa
from ..screening.ledger import TEAM, Ledger
from ..screening.methods_paragraph import methods_paragraph
from ..screening.progress import Circumstances, counts_of, curve_of, found_at, stopping_of
from ..screening.view import Screened
from .live import LiveReview


def progress(live: LiveReview, user_id: str, collection: Collection) -> pb.Progress:
    screened, counts, stopping = _assess(live, user_id, collection)
    return pb.Progress(
        counts=counts,
        stopping=stopping,
        curve=curve_of(screened),
        since_relevant=len(screened) - max(found_at(screened), default=0),
        second_opinions=len(live.view(user_id).half_screened),
        encoded=len(live.catalogue.encoded),
    )


def report(live: LiveReview, collection: Collection) -> pb.Report:
    screened, counts, stopping = _assess(live, TEAM, collection)
    excluded = (item.standing for item in screened if item.standing.decision == "irrelevant")
    reasons = Counter(standing.exclusion_reason for standing in excluded).most_common()
    reviewers = live.ledger.screened_by().most_common()
    result = pb.Report(
        counts=counts,
        stopping=stopping,
        curve=curve_of(screened),
        identified=len(live.catalogue.members) + collection.failed_count,
        duplicates=len(live.catalogue.members) - counts.total,
        awaiting_second=len(live.view(TEAM).half_screened),
        imported=sum(item.standing.entries[-1].origin == "imported" for item in screened),
        exclusions=[pb.Exclusion(reason=reason, count=count) for reason, count in reasons],
        reviewers=[pb.Reviewer(user_id=id_, screened=count) for id_, count in reviewers],
        agreements=_agreements(live.ledger),
    )
    served_by = Counter(filter(None, (item.first_reading.method for item in screened)))
    encoder = live.catalogue.encoder if live.catalogue.encoded else ""
    result.methods_paragraph = methods_paragraph(live.review, result, served_by, encoder)
    return result


def _assess(
    live: LiveReview, user_id: str, collection: Collection
) -> tuple[Sequence[Screened], pb.Counts, pb.Stopping]:
    guide, catalogue = live.guide(user_id), live.catalogue
    screened = [
        item for item in guide.view.in_reading_order() if item.document_id in catalogue.pool
    ]
    counts = counts_of(screened, len(catalogue.pool))
    now = Circumstances(
        unscreened=counts.unscreened,
        newest_arrival=catalogue.newest_arrival(besides=guide.view.screened),
        by_certainty=guide.ranker.by_certainty,
        processing=collection.processing_count
        + max(collection.document_count - len(catalogue.members), 0),
        failed=collection.failed_count,
        nearly_textless=len(catalogue.nearly_textless.difference(guide.view.screened)),
    )
    return screened, counts, stopping_of(live.review, screened, counts, now)


def _agreements(ledger: Ledger) -> list[pb.Agreement]:
    by_pair: defaultdict[tuple[str, str], list[tuple[str, str]]] = defaultdict(list)
    for pair in ledger.blind_pairs():
        one, other = sorted(pair, key=lambda entry: entry.user_id)
        by_pair[one.user_id, other.user_id].append((one.decision, other.decision))
    return [
        pb.Agreement(
            user_ids=user_ids,
            documents=len(decisions),
            agreed=sum(one == other for one, other in decisions),
            kappa=cohens_kappa(decisions),
        )
        for user_ids, decisions in by_pair.items()
    ]
