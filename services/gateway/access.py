"""Access rules. Every route takes one as a parameter, and it is checked before the body is read.

`Anyone`, `SignedIn`, `Account` and `Admin` give the route its `Caller`. The others give it an
`Access` to the collection that the first id in its path belongs to.
"""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Annotated, Any

from fastapi import Depends, Request

from ..common.errors import Forbidden, Unauthenticated
from ..common.ids import collection_of, require_within
from .accounts.callers import Caller, identify
from .accounts.members import Access, Role, readable
from .context import gateway_of


class Standing(Enum):
    ANYONE = auto()
    SIGNED_IN = auto()
    ACCOUNT = auto()  # one of our own users, not another portal's
    ADMIN = auto()


@dataclass(frozen=True)
class Rule:
    needs: Standing | Role

    def check(self, request: Request) -> None:
        caller = request.state.caller = identify(gateway_of(request).database, request)
        if isinstance(self.needs, Role):
            request.state.access = _check_role(request, caller, self.needs)
        else:
            _check_standing(caller, self.needs)


def _check_standing(caller: Caller, needs: Standing) -> None:
    if needs is not Standing.ANYONE and not caller.id:
        raise Unauthenticated("Sign in, or send an API token.")
    if needs is Standing.ACCOUNT and caller.sponsor:
        raise Forbidden("An integration token can't do this for one of its users.")
    if needs is Standing.ADMIN and not caller.admin:
        raise Forbidden("Only an admin can do this.")


def _check_role(request: Request, caller: Caller, needs: Role) -> Access:
    if needs > Role.PUBLIC:
        _check_standing(caller, Standing.SIGNED_IN)
    ids = [value for name, value in request.path_params.items() if name.endswith("_id")]
    collection_id = request.path_params.get("collection_id") or collection_of(ids[0])
    with gateway_of(request).database.read() as tx:
        access = readable(tx, caller, [collection_id])[collection_id]
    require_within(collection_id, *ids)
    if access.role < needs:
        raise Forbidden(f"This needs the role of {needs.word} in the collection. Ask an owner.")
    return access


async def _caller(request: Request) -> Any:
    return request.state.caller


async def _access(request: Request) -> Any:
    return request.state.access


Anyone = Annotated[Caller, Rule(Standing.ANYONE), Depends(_caller)]
SignedIn = Annotated[Caller, Rule(Standing.SIGNED_IN), Depends(_caller)]
Account = Annotated[Caller, Rule(Standing.ACCOUNT), Depends(_caller)]
Admin = Annotated[Caller, Rule(Standing.ADMIN), Depends(_caller)]

Public = Annotated[Access, Rule(Role.PUBLIC), Depends(_access)]
Viewer = Annotated[Access, Rule(Role.VIEWER), Depends(_access)]
Contributor = Annotated[Access, Rule(Role.CONTRIBUTOR), Depends(_access)]
Owner = Annotated[Access, Rule(Role.OWNER), Depends(_access)]
