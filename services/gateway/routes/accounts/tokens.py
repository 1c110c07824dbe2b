"""API tokens."""

from datetime import datetime
from typing import Any

import sqlalchemy as sa
from pydantic import BaseModel

from ....common.errors import NotFound
from ...access import Account
from ...accounts import credentials, tables
from ...accounts.credentials import Kind
from ...context import Context
from ...paging import Page, Position, page_of
from ...routing import router
from .fields import Name

api = router("accounts")


class NewToken(BaseModel):
    name: Name
    integration: bool = False


class Token(BaseModel):
    id: str
    name: str
    integration: bool
    created: datetime


class IssuedToken(Token):
    token: str


@api.get("/tokens")
def list_tokens(caller: Account, gateway: Context, page: Position = 0) -> Page[Token]:
    with gateway.database.read() as tx:
        return page_of(tx, _tokens_of(caller.id), Token, page)


@api.post("/tokens", status_code=201)
def create_token(body: NewToken, caller: Account, gateway: Context) -> IssuedToken:
    """The secret is shown this once. An integration token can also send `Greyling-User`."""
    kind = Kind.INTEGRATION if body.integration else Kind.TOKEN
    with gateway.database.write() as tx:
        issued = credentials.issue(tx, kind, caller.id, body.name)
        row = tx.execute(_tokens_of(caller.id).filter_by(id=issued.id)).one()
    return IssuedToken(**row._mapping, token=issued.secret)


@api.delete("/tokens/{token}", status_code=204)
def revoke_token(token: str, caller: Account, gateway: Context) -> None:
    with gateway.database.write() as tx:
        if tx.execute(_tokens_of(caller.id).filter_by(id=token)).first() is None:
            raise NotFound("You have no token with that id.")
        credentials.revoke(tx, token)


def _tokens_of(user_id: str) -> sa.Select[*tuple[Any, ...]]:
    column = tables.credentials.c
    integration = (column.kind == Kind.INTEGRATION).label("integration")
    return (
        sa.select(column.id, column.label.label("name"), integration, column.created)
        .where(column.user_id == user_id, column.kind.in_(credentials.TOKENS))
        .order_by(column.created)
    )
