"""Reading the record of answers."""

from typing import Any

import sqlalchemy as sa
from sqlalchemy import Row

from greyling_proto.v1 import ner_pb2 as pb

from ..verdicts import Said
from .tables import answers

_undo = answers.alias()


def standing(collection_id: str, *columns: sa.ColumnElement[Any]) -> sa.Select[*tuple[Any, ...]]:
    """The collection's answers and skips that nobody has undone."""
    return sa.select(*columns or [answers]).where(
        answers.c.collection_id == collection_id,
        answers.c.undoes.is_(None),
        ~sa.exists().where(_undo.c.undoes == answers.c.id),
    )


def verdicts(collection_id: str, *columns: sa.ColumnElement[Any]) -> sa.Select[*tuple[Any, ...]]:
    return standing(collection_id, *columns).where(answers.c.verdict.is_not(None))


def given_under(condition: str) -> sa.ColumnElement[bool]:
    """A condition learns from its own participants, and the collection from everyone."""
    return answers.c.condition == condition if condition else sa.true()


def said(row: Row[Any]) -> Said:
    return Said(row.text, pb.Verdict.FromString(row.verdict), row.expert)
