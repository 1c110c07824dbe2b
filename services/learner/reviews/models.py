"""Where trained HBMs are kept."""

import time

import sqlalchemy as sa
from sqlalchemy import Connection

from ...common.database import Database, upsert
from ...common.errors import NotFound
from ...common.ids import collection_of
from ...common.service import Platform
from ..ranking import Refresh
from ..tables import models
from . import terms

_TRAINED_AT = sa.select(models.c.trained_at).filter_by(
    **{name: sa.bindparam(name) for name in ("review_id", "user_id", "encoder")}
)


def folder_of(review_id: str) -> str:
    return f"learner/{collection_of(review_id)}/reviews/{review_id}"


def trained_at(tx: Connection, review_id: str, user_id: str, encoder: str) -> float:
    """When the live model was trained; 0 if there is none for this encoder."""
    key = {"review_id": review_id, "user_id": user_id, "encoder": encoder}
    return tx.scalar(_TRAINED_AT, key) or 0


def age_of_newest(database: Database) -> float | None:
    with database.read() as tx:
        newest = tx.scalar(sa.select(sa.func.max(models.c.trained_at)))
    return None if newest is None else time.time() - newest


def load(platform: Platform, review_id: str, user_id: str) -> Refresh:
    return Refresh.from_bytes(platform.blobs.read(_key(review_id, user_id)))


def store(platform: Platform, review_id: str, user_id: str, encoder: str, model: Refresh) -> None:
    platform.blobs.write(_key(review_id, user_id), model.to_bytes())
    row = {"review_id": review_id, "user_id": user_id, "encoder": encoder}
    try:
        with platform.database.write() as tx:
            terms.row_of(tx, review_id)
            upsert(tx, models, [row | {"trained_at": time.time()}])
    except NotFound:  # the review was deleted during training
        platform.blobs.delete(folder_of(review_id))


def _key(review_id: str, user_id: str) -> str:
    return f"{folder_of(review_id)}/hbm-{user_id or 'team'}"
