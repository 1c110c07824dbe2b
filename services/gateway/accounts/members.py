"""Who belongs to a collection, in which role, and whether it is published."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

import sqlalchemy as sa
from sqlalchemy import Connection

from ...common.database import upsert
from ...common.errors import Conflict, NotFound, Unauthenticated
from .callers import Caller
from .tables import credentials, invitations, members, publications


class Role(IntEnum):
    PUBLIC = 0  # anyone, on a published collection
    VIEWER = 1
    CONTRIBUTOR = 2
    OWNER = 3

    @property
    def word(self) -> str:
        return self.name.lower()


@dataclass(frozen=True)
class Access:
    """What one caller may do in one collection."""

    collection_id: str
    user_id: str  # empty for a visitor who has not signed in
    role: Role
    expert: bool = False
    originals: bool = True  # may see the uploaded files themselves, and images of their pages
    joined: bool = False  # as a member, not as an admin or the public


def accesses(tx: Connection, caller: Caller, only: Sequence[str] = ()) -> dict[str, Access]:
    """The caller's access to each collection that they can read, or to those of `only`."""

    def among(table: sa.Table) -> sa.Select[*tuple[object, ...]]:
        return table.select().where(table.c.collection_id.in_(only) if only else sa.true())

    found = {
        row.collection_id: Access(
            row.collection_id, caller.id, Role.PUBLIC, originals=row.originals
        )
        for row in tx.execute(among(publications))
    }
    if caller.sponsor:
        # Only an owner can let others in, so only an owner's token can speak for them.
        for id_, access in accesses(tx, caller.sponsor, only).items():
            if access.role is Role.OWNER:
                found[id_] = Access(id_, caller.id, Role.CONTRIBUTOR, caller.claims_expertise)
        return found
    if caller.admin:
        for row in tx.execute(among(members)):
            found[row.collection_id] = Access(row.collection_id, caller.id, Role.OWNER)
    for row in tx.execute(among(members).where(members.c.user_id == caller.id)):
        role = Role.OWNER if caller.admin else Role(row.role)
        found[row.collection_id] = Access(
            row.collection_id, caller.id, role, row.expert, joined=True
        )
    return found


def readable(tx: Connection, caller: Caller, only: Sequence[str] = ()) -> dict[str, Access]:
    """As `accesses`, but it is an error to name a collection that the caller can't read.

    The error is the same whether or not the collection exists.
    """
    found = accesses(tx, caller, only)
    refused = set(only) - found.keys()
    if not caller.id and (refused or not found):
        raise Unauthenticated("Sign in, or send an API token.")
    if refused:
        raise NotFound("There is no such collection, or you are not one of its members.")
    return found


def grant(tx: Connection, collection_id: str, user_id: str, role: Role, *, expert: bool) -> None:
    row = {"collection_id": collection_id, "user_id": user_id, "role": role, "expert": expert}
    upsert(tx, members, [row])
    _keep_an_owner(tx, collection_id)


def remove(tx: Connection, collection_id: str, user_id: str) -> None:
    tx.execute(members.delete().filter_by(collection_id=collection_id, user_id=user_id))
    _keep_an_owner(tx, collection_id)


def forget_collection(tx: Connection, collection_id: str) -> None:
    invited = sa.select(invitations.c.id).filter_by(collection_id=collection_id)
    tx.execute(credentials.delete().where(credentials.c.id.in_(invited)))
    for table in (members, publications):
        tx.execute(table.delete().filter_by(collection_id=collection_id))


def _keep_an_owner(tx: Connection, collection_id: str) -> None:
    owners = members.select().filter_by(collection_id=collection_id, role=Role.OWNER)
    if tx.execute(owners).first() is None:
        raise Conflict("A collection needs an owner. Make someone else one first.")
