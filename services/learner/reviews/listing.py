"""Lists of a review's documents: its history, its ranking and its outcomes."""

from collections.abc import Iterable, Iterator

from greyling_proto.v1 import learner_pb2 as pb

from ...common.enums import number_of, word_of
from ..screening.history import fold, remarks_on
from ..screening.ledger import TEAM, Standing
from ..screening.view import Screened
from .live import LiveReview
from .replies import standing_of

PAGE_SIZE = 50


def history(live: LiveReview, request: pb.HistoryRequest) -> pb.History:
    pool, screened = live.catalogue.pool.copy(), live.view(request.user_id).screened
    if request.unscreened:
        searched = {id_: member.keywords for id_, member in pool.items() if id_ not in screened}
    else:
        wanted = [item for id_, item in screened.items() if id_ in pool and _wanted(item, request)]
        wanted.sort(key=lambda item: -item.standing.entries[-1].id)
        searched = {
            item.document_id: f"{pool[item.document_id].keywords} {remarks_on(item)}"
            for item in wanted
        }
    words = fold(request.query).split()
    found = [id_ for id_, text in searched.items() if all(word in text for word in words)]
    end = request.start + PAGE_SIZE
    return pb.History(
        items=[
            standing_of(id_, live.ledger.standing(id_, request.user_id), pool[id_].title)
            for id_ in found[request.start : end]
        ],
        next_page=str(end) if end < len(found) else None,
        total=len(found),
    )


def ranked(live: LiveReview, user_id: str) -> Iterator[pb.Standing]:
    """The order is taken at once. The messages are made later, and need no lock."""
    guide = live.guide(user_id)
    standings: dict[str, Standing | None] = {
        item.document_id: item.standing for item in guide.view.in_reading_order()
    }
    pool = live.catalogue.pool.copy()
    for id_ in [*(id_ for id_, _ in guide.ranker.order()), *pool]:
        standings.setdefault(id_, None)
    groups = [
        (live.catalogue.with_duplicates(id_), standings[id_]) for id_ in standings if id_ in pool
    ]
    return _numbered(groups)


def outcomes(live: LiveReview, document_ids: Iterable[str]) -> Iterator[pb.Outcome]:
    for document_id in document_ids:
        group = live.catalogue.group_of(document_id) or ""
        # Where the team has no outcome yet, at most one person has voted.
        for reviewer_id in (TEAM, *live.ledger.votes(group)):
            if standing := live.ledger.standing(group, reviewer_id):
                yield pb.Outcome(
                    review_id=live.id,
                    document_id=document_id,
                    reviewer_id=reviewer_id,
                    decision=number_of(pb.Verdict, standing.decision),
                )
                break


def _wanted(item: Screened, request: pb.HistoryRequest) -> bool:
    if request.decision and item.standing.decision != word_of(pb.Verdict, request.decision):
        return False
    return not request.mine or any(e.user_id == request.user_id for e in item.standing.entries)


def _numbered(groups: list[tuple[list[str], Standing | None]]) -> Iterator[pb.Standing]:
    for rank, (document_ids, standing) in enumerate(groups, 1):
        for document_id in document_ids:
            message = standing_of(document_id, standing)
            message.rank = rank
            yield message
