"""What a caller may search. The index knows nothing of permissions, so every call carries this."""

from collections.abc import Sequence

from greyling_proto.v1 import search_pb2 as pb
from greyling_proto.v1.learner_pb2 import VisibilityRequest

from ...accounts import members
from ...accounts.callers import Caller
from ...accounts.members import Access, Role
from ...context import Gateway


def readable(gateway: Gateway, caller: Caller, only: Sequence[str] = ()) -> dict[str, Access]:
    with gateway.database.read() as tx:
        return members.readable(tx, caller, only)


def memberships(accesses: dict[str, Access]) -> list[str]:
    return [id_ for id_, access in accesses.items() if access.role > Role.PUBLIC]


def scope_of(
    gateway: Gateway, caller: Caller, collections: Sequence[str] = (), reviews: Sequence[str] = ()
) -> pb.Scope:
    accesses = readable(gateway, caller, collections)
    scope = pb.Scope(collection_ids=accesses)
    if joined := memberships(accesses):  # decisions are never published
        request = VisibilityRequest(collection_ids=joined, user_id=caller.id)
        scope.deciders.extend(
            pb.Decider(review_id=review.review_id, reviewer_id=reviewer_id)
            for review in gateway.peers.learner.GetVisibility(request).items
            for reviewer_id in review.reviewer_ids
            if not reviews or review.review_id in reviews
        )
    return scope
