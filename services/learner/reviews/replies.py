"""Entries and standings as messages."""

from greyling_proto.v1 import learner_pb2 as pb

from ...common.enums import number_of
from ..screening.ledger import Entry, Standing


def decision_of(entry: Entry) -> pb.Decision:
    decision = pb.Decision(
        id=entry.id,
        document_id=entry.document_id,
        user_id=entry.user_id,
        decision=number_of(pb.Verdict, entry.decision),
        origin=number_of(pb.Origin, entry.origin),
        note=entry.note,
        exclusion_reason=entry.exclusion_reason,
        reasons=[pb.Reason(sentence=at, text=text) for at, text in entry.reasons],
    )
    decision.decided_at.FromMilliseconds(int(entry.decided_at * 1000))
    return decision


def standing_of(document_id: str, standing: Standing | None, title: str = "") -> pb.Standing:
    if standing is None:
        return pb.Standing(document_id=document_id, title=title)
    return pb.Standing(
        document_id=document_id,
        title=title,
        decision=number_of(pb.Verdict, standing.decision),
        decisions=[decision_of(entry) for entry in standing.entries],
        exclusion_reason=standing.exclusion_reason,
        awaits_second=standing.awaits_second,
    )
