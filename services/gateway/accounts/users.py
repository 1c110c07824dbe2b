"""User accounts and their passwords."""

import threading
import unicodedata
from collections.abc import Iterable
from typing import Any

import sqlalchemy as sa
from pwdlib import PasswordHash
from sqlalchemy import Connection, Row

from ...common.database import insert_new
from ...common.errors import Conflict, NotFound
from ...common.ids import new_id
from .tables import users

_argon2 = PasswordHash.recommended()
_hashing = threading.Semaphore(2)  # each hash takes 64 MiB


def hash_password(password: str) -> str:
    with _hashing:
        return _argon2.hash(password)


def password_matches(password: str, password_hash: str | None) -> bool:
    if password_hash is None:
        hash_password(password)  # take as long as for an account that exists
        return False
    with _hashing:
        return _argon2.verify(password, password_hash)


def fold_username(username: str) -> str:
    return unicodedata.normalize("NFKC", username).strip().casefold()


def get(tx: Connection, user_id: str) -> Row[Any]:
    user = tx.execute(users.select().where(users.c.id == user_id)).first()
    if user is None:
        raise NotFound("There is no such user.")
    return user


def by_username(tx: Connection, username: str) -> Row[Any] | None:
    return tx.execute(users.select().where(users.c.username == fold_username(username))).first()


def by_identity(tx: Connection, identity: str) -> Row[Any] | None:
    return tx.execute(users.select().where(users.c.identity == identity)).first()


def names(tx: Connection, user_ids: Iterable[str]) -> dict[str, str]:
    query = sa.select(users.c.id, users.c.name).where(users.c.id.in_(set(user_ids)))
    return {user.id: user.name for user in tx.execute(query)}


def register(tx: Connection, username: str, name: str, password_hash: str | None) -> str:
    user = {"id": new_id(), "name": name, "username": fold_username(username)}
    if not insert_new(tx, users, [user | {"password_hash": password_hash}]):
        raise Conflict(f"The username {username!r} is taken. Choose another.")
    return user["id"]


def vouched_for(tx: Connection, identity: str, name: str) -> Row[Any]:
    """The account of someone known to a provider or another portal, made on first sight."""
    user_id = new_id(request_id=identity)
    insert_new(tx, users, [{"id": user_id, "name": name, "identity": identity}])
    return get(tx, user_id)


def update(tx: Connection, user_id: str, **values: object) -> None:
    tx.execute(users.update().where(users.c.id == user_id).values(**values))


def admins(tx: Connection) -> list[str]:
    """The admins who can sign in, the founding one first."""
    query = sa.select(users.c.id).where(users.c.admin, ~users.c.disabled)
    return list(tx.scalars(query.order_by(users.c.username.is_distinct_from("admin"), users.c.id)))


def ensure_admin(tx: Connection) -> str:
    if not admins(tx):
        update(tx, register(tx, "admin", "Admin", None), admin=True)
    return admins(tx)[0]
