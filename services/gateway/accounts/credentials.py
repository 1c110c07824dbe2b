"""Sessions, tokens and one-time links: random secrets, of which only a digest is kept."""

import secrets
import time
from datetime import timedelta
from enum import StrEnum
from functools import cache
from hashlib import sha256
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy import Connection, Row

from ...common.errors import NotFound
from ...common.ids import new_id
from .tables import credentials, users


class Kind(StrEnum):
    SESSION = "session"
    TOKEN = "token"
    INTEGRATION = "integration"  # a token that may also act for another portal's users
    SIGN_IN = "sign_in"
    INVITATION = "invitation"  # its user is the one who invited
    RESET = "reset"


TOKENS = (Kind.TOKEN, Kind.INTEGRATION)

LIFETIMES = {
    Kind.SESSION: timedelta(days=30),
    Kind.SIGN_IN: timedelta(hours=12),
    Kind.INVITATION: timedelta(days=14),
    Kind.RESET: timedelta(days=2),
}


class Issued(NamedTuple):
    id: str
    secret: str


def issue(tx: Connection, kind: Kind, user_id: str, label: str = "") -> Issued:
    now = time.time()
    tx.execute(credentials.delete().where(credentials.c.expires < now))
    # The prefix lets a secret scanner recognise one, and keeps it from looking like an option.
    issued = Issued(new_id(), f"grey_{secrets.token_urlsafe(32)}")
    expires = now + LIFETIMES[kind].total_seconds() if kind in LIFETIMES else None
    row = {"id": issued.id, "digest": _digest(issued.secret), "kind": kind, "user_id": user_id}
    tx.execute(credentials.insert().values(**row, label=label, created=now, expires=expires))
    return issued


def sign_in_link(tx: Connection, user_id: str, portal_url: str) -> str:
    """A link that signs the user in, once. An earlier one stops working."""
    revoke_all(tx, user_id, Kind.SIGN_IN)
    return f"{portal_url}/sign-in/once?code={issue(tx, Kind.SIGN_IN, user_id).secret}"


def find(tx: Connection, secret: str, *kinds: Kind) -> Row[Any] | None:
    """The credential with its user's name and rank, unless it has expired or they are disabled."""
    return tx.execute(_finding(kinds), {"digest": _digest(secret)}).first()


@cache  # every request asks
def _finding(kinds: tuple[Kind, ...]) -> sa.Executable:
    return (
        sa.select(credentials, users.c.name, users.c.admin)
        .join(users)
        .where(credentials.c.digest == sa.bindparam("digest"), credentials.c.kind.in_(kinds))
        .where(is_live(), ~users.c.disabled)
    )


def find_link(tx: Connection, secret: str, kind: Kind) -> Row[Any]:
    link = find(tx, secret, kind)
    if link is None:
        raise NotFound("This link has been used, has expired or was withdrawn. Ask for a new one.")
    return link


def revoke(tx: Connection, credential_id: str) -> None:
    tx.execute(credentials.delete().where(credentials.c.id == credential_id))


def revoke_all(tx: Connection, user_id: str, *kinds: Kind) -> None:
    theirs = credentials.c.user_id == user_id
    tx.execute(credentials.delete().where(theirs, credentials.c.kind.in_(kinds)))


def is_live() -> sa.ColumnElement[bool]:
    now = sa.bindparam("now", type_=sa.Float, callable_=lambda: time.time())
    return credentials.c.expires.is_(None) | (credentials.c.expires > now)


def _digest(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()
