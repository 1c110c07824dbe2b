"""Invitation links: the way into a collection, and the only way to an account with a password."""

from datetime import datetime
from typing import Any

import sqlalchemy as sa
from fastapi import Request, Response
from pydantic import BaseModel
from sqlalchemy import Connection, Row

from ....common.errors import Forbidden, InvalidInput, NotFound
from ...access import Anyone, Owner
from ...accounts import credentials, members, tables, users
from ...accounts.callers import Caller
from ...accounts.credentials import Kind
from ...accounts.members import Role
from ...context import Context, portal_url
from ...paging import Page, Position, page_of
from ...routing import router
from .fields import ROLES, Name, NewPassword, RoleWord, Secret, StoredRole
from .sessions import start_session

api = router("members")


class NewInvitation(BaseModel):
    role: RoleWord = "contributor"
    expert: bool = False


class Invitation(BaseModel):
    id: str
    collection_id: str
    role: StoredRole
    expert: bool
    expires: datetime


class IssuedInvitation(Invitation):
    url: str


class Code(BaseModel):
    code: Secret


class Offer(BaseModel):
    collection: str
    invited_by: str
    role: StoredRole


class NewAccount(BaseModel):
    username: Name
    name: Name
    password: NewPassword


class Acceptance(Code):
    account: NewAccount | None = None


class Joined(BaseModel):
    collection_id: str
    user_id: str


@api.post("/collections/{collection_id}/invitations", status_code=201)
def invite(
    collection_id: str, body: NewInvitation, access: Owner, gateway: Context, request: Request
) -> IssuedInvitation:
    """A link that one person can use, once. The code is the part after `#`."""
    with gateway.database.write() as tx:
        issued = credentials.issue(tx, Kind.INVITATION, access.user_id)
        offer = {"collection_id": collection_id, "role": ROLES[body.role], "expert": body.expert}
        tx.execute(tables.invitations.insert().values(id=issued.id, **offer))
        row = tx.execute(_invitations(id=issued.id)).one()
    return IssuedInvitation(**row._mapping, url=f"{portal_url(request)}/join#{issued.secret}")


@api.get("/collections/{collection_id}/invitations")
def list_invitations(
    collection_id: str, _: Owner, gateway: Context, page: Position = 0
) -> Page[Invitation]:
    with gateway.database.read() as tx:
        return page_of(tx, _invitations(collection_id=collection_id), Invitation, page)


@api.delete("/collections/{collection_id}/invitations/{invitation}", status_code=204)
def withdraw_invitation(collection_id: str, invitation: str, _: Owner, gateway: Context) -> None:
    with gateway.database.write() as tx:
        if tx.execute(_invitations(id=invitation, collection_id=collection_id)).first() is None:
            raise NotFound("The collection has no such invitation.")
        credentials.revoke(tx, invitation)


@api.post("/invitations/preview")
def preview_invitation(body: Code, _: Anyone, gateway: Context) -> Offer:
    with gateway.database.read() as tx:
        invitation, inviter = _open(tx, body.code)
    collection = gateway.peers.collection(invitation.collection_id)
    return Offer(collection=collection.name, invited_by=inviter.name, role=invitation.role)


@api.post("/invitations/accept")
def accept_invitation(
    body: Acceptance, caller: Anyone, gateway: Context, request: Request, response: Response
) -> Joined:
    """Joins as the caller, or as a new `account`, which is then signed in."""
    if caller.sponsor:
        raise Forbidden("An integration token can't do this for one of its users.")
    if body.account is None and not caller.id:
        raise InvalidInput("Sign in first, or send an `account` to be made.")
    with gateway.database.read() as tx:  # a wrong code must not cost a hash
        _open(tx, body.code)
    password_hash = users.hash_password(body.account.password) if body.account else None
    with gateway.database.write() as tx:
        invitation, _ = _open(tx, body.code)
        credentials.revoke(tx, invitation.id)
        user_id = caller.id
        if body.account:
            user_id = users.register(tx, body.account.username, body.account.name, password_hash)
            start_session(tx, request, response, user_id)
        _join(tx, invitation, user_id)
    return Joined(collection_id=invitation.collection_id, user_id=user_id)


def _open(tx: Connection, code: str) -> tuple[Row[Any], Caller]:
    link = credentials.find_link(tx, code, Kind.INVITATION)
    invitation = tx.execute(_invitations(id=link.id)).one()
    inviter, collection_id = Caller(link.user_id, link.name, link.admin), invitation.collection_id
    access = members.accesses(tx, inviter, [collection_id]).get(collection_id)
    if access is None or access.role < Role.OWNER:
        raise NotFound("Whoever invited you no longer owns the collection. Ask for a new link.")
    return invitation, inviter


def _join(tx: Connection, invitation: Row[Any], user_id: str) -> None:
    """An invitation never lowers what a member already has."""
    collection_id, role, expert = invitation.collection_id, Role(invitation.role), invitation.expert
    if held := members.accesses(tx, Caller(user_id), [collection_id]).get(collection_id):
        role, expert = max(role, held.role), expert or held.expert
    members.grant(tx, collection_id, user_id, role, expert=expert)


def _invitations(**values: str) -> sa.Select[*tuple[Any, ...]]:
    return (
        sa.select(tables.invitations, tables.credentials.c.expires)
        .where(*(tables.invitations.c[name] == value for name, value in values.items()))
        .join(tables.credentials)
        .where(credentials.is_live())
        .order_by(tables.credentials.c.created)
    )
