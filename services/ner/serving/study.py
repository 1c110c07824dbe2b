"""Who takes part in a study, and under which condition."""

import sqlalchemy as sa
from sqlalchemy import Connection

from greyling_proto.v1 import ner_pb2 as pb

from ...common.database import upsert
from ...common.enums import number_of
from .tables import participants


def condition_of(tx: Connection, collection_id: str, user_id: str) -> str:
    theirs = sa.select(participants.c.condition).filter_by(
        collection_id=collection_id, user_id=user_id
    )
    return tx.scalar(theirs) or ""


def assign(tx: Connection, collection_id: str, user_id: str, condition: str) -> None:
    who = {"collection_id": collection_id, "user_id": user_id}
    if condition:
        upsert(tx, participants, [who | {"condition": condition}])
    else:
        tx.execute(participants.delete().filter_by(**who))


def listed(tx: Connection, collection_id: str) -> pb.Participants:
    rows = tx.execute(participants.select().filter_by(collection_id=collection_id))
    return pb.Participants(
        items=[
            pb.Participant(user_id=row.user_id, condition=number_of(pb.Condition, row.condition))
            for row in rows
        ]
    )
