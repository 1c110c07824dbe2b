"""Who is making a request."""

from dataclasses import dataclass
from urllib.parse import unquote

from fastapi import Request

from ...common.database import Database
from ...common.errors import Forbidden, InvalidInput, Unauthenticated
from . import credentials, users
from .credentials import Kind

SESSION_COOKIE = "greyling_session"
USER_HEADER = "Greyling-User"
EXPERT_HEADER = "Greyling-Expert"
MAX_NAME_LENGTH = 200


@dataclass(frozen=True)
class Caller:
    id: str = ""  # empty for a visitor who has not signed in
    name: str = ""
    admin: bool = False
    # For a user of another portal: whose integration token speaks for them, and what it claims.
    sponsor: Caller | None = None
    claims_expertise: bool = False


def identify(database: Database, request: Request) -> Caller:
    if "authorization" in request.headers:
        return _by_token(database, request)
    if SESSION_COOKIE in request.cookies:
        with database.read() as tx:
            if session := credentials.find(tx, request.cookies[SESSION_COOKIE], Kind.SESSION):
                return Caller(session.user_id, session.name, session.admin)
    return Caller()


def _by_token(database: Database, request: Request) -> Caller:
    scheme, _, secret = request.headers["authorization"].partition(" ")
    with database.read() as tx:
        token = credentials.find(tx, secret.strip(), *credentials.TOKENS)
    if token is None or scheme.lower() != "bearer":
        raise Unauthenticated(
            "This token is wrong or was revoked. Send `Authorization: Bearer TOKEN`."
        )
    holder = Caller(token.user_id, token.name, token.admin)
    if USER_HEADER not in request.headers:
        return holder
    if token.kind != Kind.INTEGRATION:
        raise Forbidden(f"Only an integration token may send {USER_HEADER}.")
    return _acted_for(database, request, holder)


def _acted_for(database: Database, request: Request, sponsor: Caller) -> Caller:
    name = unquote(request.headers[USER_HEADER]).strip()
    expert = request.headers.get(EXPERT_HEADER, "false").lower()
    if not 0 < len(name) <= MAX_NAME_LENGTH or "\0" in name:
        raise InvalidInput(f"{USER_HEADER} must be a name of 1 to {MAX_NAME_LENGTH} characters.")
    if expert not in ("true", "false"):
        raise InvalidInput(f"{EXPERT_HEADER} must be true or false.")
    identity = f"integration {sponsor.id} {name}"
    with database.read() as tx:
        user = users.by_identity(tx, identity)
    if user is None:
        with database.write() as tx:
            user = users.vouched_for(tx, identity, name)
    if user.disabled:
        raise Forbidden(f"An admin has disabled {name}.")
    return Caller(user.id, name, sponsor=sponsor, claims_expertise=expert == "true")
