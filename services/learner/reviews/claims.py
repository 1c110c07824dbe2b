"""Claims keep reviewers from opening the same document. Each holds at most one."""

import time
from collections import Counter
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy import Connection

from ...common.database import upsert
from ..tables import claims


class Claim(NamedTuple):
    document_id: str
    version: int  # of the review's terms: new ones call for a new choice
    method: str
    ranked_up_to: int
    expires_at: float


_HELD = sa.select(claims.c.user_id, *claims.c[Claim._fields]).filter_by(
    review_id=sa.bindparam("id")
)


def held(tx: Connection, review_id: str) -> dict[str, Claim]:
    """Each reviewer's claim, even if it has expired."""
    return {user_id: Claim(*rest) for user_id, *rest in tx.execute(_HELD, {"id": review_id})}


def against(user_id: str, held: dict[str, Claim]) -> Counter[str]:
    """How many other reviewers have each document open."""
    others = (claim for holder, claim in held.items() if holder != user_id)
    return Counter(claim.document_id for claim in others if claim.expires_at > time.time())


def take(tx: Connection, review_id: str, user_id: str, claim: Claim) -> None:
    upsert(tx, claims, [{"review_id": review_id, "user_id": user_id, **claim._asdict()}])


def release(tx: Connection, review_id: str, user_id: str) -> None:
    tx.execute(claims.delete().filter_by(review_id=review_id, user_id=user_id))
