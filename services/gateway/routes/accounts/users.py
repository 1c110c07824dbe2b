"""One's own account, and an admin's view of everyone's."""

from typing import Any

from fastapi import Request, Response
from pydantic import BaseModel
from sqlalchemy import Connection

from ....common.errors import Conflict, Forbidden, Unauthenticated
from ...access import Account, Admin, SignedIn
from ...accounts import credentials, tables, users
from ...accounts.credentials import Kind
from ...context import Context, portal_url
from ...paging import Page, Position, page_of
from ...routing import router
from .fields import Name, NewPassword, Secret
from .sessions import check_password, start_session

api = router("accounts")

_USERS = tables.users.select().add_columns(
    tables.users.c.password_hash.is_not(None).label("has_password")
)


class User(BaseModel):
    id: str
    name: str
    username: str | None
    admin: bool
    disabled: bool
    has_password: bool


class Renaming(BaseModel):
    name: Name


class PasswordChange(BaseModel):
    current_password: Secret = ""
    password: NewPassword


class UserChange(BaseModel):
    admin: bool | None = None
    disabled: bool | None = None


class Link(BaseModel):
    url: str


@api.get("/me")
def get_me(caller: SignedIn, gateway: Context) -> User:
    with gateway.database.read() as tx:
        return _user(tx, caller.id)


@api.patch("/me")
def rename_me(body: Renaming, caller: Account, gateway: Context) -> User:
    with gateway.database.write() as tx:
        users.update(tx, caller.id, name=body.name)
        return _user(tx, caller.id)


@api.put("/me/password", status_code=204)
def change_password(
    body: PasswordChange, caller: Account, gateway: Context, request: Request, response: Response
) -> None:
    """Sets one's password and ends one's other sessions."""
    with gateway.database.read() as tx:
        user = _with_username(tx, caller.id)
    if user.password_hash:
        try:
            check_password(request, user.username, body.current_password)
        except Unauthenticated:
            raise Forbidden("That is not your current password.") from None
    password_hash = users.hash_password(body.password)
    with gateway.database.write() as tx:
        users.update(tx, caller.id, password_hash=password_hash)
        credentials.revoke_all(tx, caller.id, Kind.SESSION, Kind.RESET)
        start_session(tx, request, response, caller.id)


@api.get("/users")
def list_users(_: Admin, gateway: Context, page: Position = 0) -> Page[User]:
    with gateway.database.read() as tx:
        return page_of(tx, _USERS.order_by("name", "id"), User, page)


@api.patch("/users/{user}")
def change_user(user: str, body: UserChange, _: Admin, gateway: Context) -> User:
    """Makes or unmakes an admin; disables an account, which keeps its work, or enables it."""
    with gateway.database.write() as tx:
        if changes := body.model_dump(exclude_none=True):
            users.update(tx, user, **changes)
        if not users.admins(tx):
            raise Conflict("The portal needs an admin. Make someone else one first.")
        return _user(tx, user)


@api.post("/users/{user}/reset", status_code=201)
def reset_user(user: str, caller: Admin, gateway: Context, request: Request) -> Link:
    """A link with which they choose a new password. Someone else's old one stops working."""
    with gateway.database.write() as tx:
        _with_username(tx, user)
        credentials.revoke_all(tx, user, Kind.RESET)
        if user != caller.id:
            users.update(tx, user, password_hash=None)
            credentials.revoke_all(tx, user, *Kind)
        code = credentials.issue(tx, Kind.RESET, user).secret
    return Link(url=f"{portal_url(request)}/reset#{code}")


def _user(tx: Connection, user_id: str) -> User:
    user = users.get(tx, user_id)
    return User(**user._mapping, has_password=user.password_hash is not None)


def _with_username(tx: Connection, user_id: str) -> Any:
    user = users.get(tx, user_id)
    if user.username is None:
        raise Conflict(f"{user.name} signs in elsewhere, and has no password here.")
    return user
