"""A collection's members, and its publication."""

from typing import Any

import sqlalchemy as sa
from pydantic import BaseModel

from ....common.database import upsert
from ....common.errors import Forbidden, NotFound
from ...access import Owner, Viewer
from ...accounts import members, tables
from ...accounts.members import Role
from ...context import Context
from ...paging import Page, Position, page_of
from ...routing import router
from .fields import ROLES, RoleWord, StoredRole

api = router("members")


class Membership(BaseModel):
    role: RoleWord
    expert: bool = False


class Member(BaseModel):
    id: str
    name: str
    role: StoredRole
    expert: bool


class Publication(BaseModel):
    published: bool
    originals: bool = False


@api.get("/collections/{collection_id}/members")
def list_members(
    collection_id: str, _: Viewer, gateway: Context, page: Position = 0
) -> Page[Member]:
    with gateway.database.read() as tx:
        return page_of(tx, _members_of(collection_id), Member, page)


@api.put("/collections/{collection_id}/members/{user}")
def change_member(
    collection_id: str, user: str, body: Membership, _: Owner, gateway: Context
) -> Member:
    """Changes a member's role or expert flag. New members come by invitation."""
    theirs = _members_of(collection_id).where(tables.users.c.id == user)
    with gateway.database.write() as tx:
        if tx.execute(theirs).first() is None:
            raise NotFound("The collection has no such member. Invite them first.")
        members.grant(tx, collection_id, user, ROLES[body.role], expert=body.expert)
        return Member.model_validate(tx.execute(theirs).mappings().one())


@api.delete("/collections/{collection_id}/members/{user}", status_code=204)
def remove_member(collection_id: str, user: str, access: Viewer, gateway: Context) -> None:
    """An owner removes anyone; others can leave. Their decisions and answers stay."""
    if access.role < Role.OWNER and user != access.user_id:
        raise Forbidden("Only an owner can remove someone else.")
    with gateway.database.write() as tx:
        members.remove(tx, collection_id, user)


@api.get("/collections/{collection_id}/publication")
def get_publication(collection_id: str, _: Viewer, gateway: Context) -> Publication:
    with gateway.database.read() as tx:
        row = tx.execute(
            tables.publications.select().filter_by(collection_id=collection_id)
        ).first()
    return Publication(published=row is not None, originals=bool(row and row.originals))


@api.put("/collections/{collection_id}/publication")
def set_publication(
    collection_id: str, body: Publication, _: Owner, gateway: Context
) -> Publication:
    """Anyone may search and read a published collection, and fetch `originals` if that is set."""
    with gateway.database.write() as tx:
        if body.published:
            row = {"collection_id": collection_id, "originals": body.originals}
            upsert(tx, tables.publications, [row])
        else:
            tx.execute(tables.publications.delete().filter_by(collection_id=collection_id))
    return Publication(published=body.published, originals=body.published and body.originals)


def _members_of(collection_id: str) -> sa.Select[*tuple[Any, ...]]:
    return (
        sa.select(*tables.users.c["id", "name"], *tables.members.c["role", "expert"])
        .join_from(tables.members, tables.users)
        .where(tables.members.c.collection_id == collection_id)
        .order_by(tables.users.c.name, tables.users.c.id)
    )
