"""Signing in and out: by password, by the link printed at start-up, or by a reset link."""

from fastapi import Request, Response
from fastapi.responses import RedirectResponse
from pydantic import BaseModel
from sqlalchemy import Connection

from ....common.errors import Unauthenticated
from ...access import Anyone, SignedIn
from ...accounts import credentials, users
from ...accounts.callers import SESSION_COOKIE
from ...accounts.credentials import Kind
from ...context import Context, gateway_of, portal_url
from ...pages import pages
from ...routing import router
from .fields import Name, NewPassword, Secret

api = router("accounts")
site = pages()


class SignIn(BaseModel):
    username: Name
    password: Secret


class Reset(BaseModel):
    code: Secret
    password: NewPassword


def start_session(tx: Connection, request: Request, response: Response, user_id: str) -> None:
    response.set_cookie(
        SESSION_COOKIE,
        credentials.issue(tx, Kind.SESSION, user_id).secret,
        max_age=int(credentials.LIFETIMES[Kind.SESSION].total_seconds()),
        httponly=True,
        samesite="lax",
        secure=portal_url(request).startswith("https:"),
    )


def check_password(request: Request, username: str, password: str) -> str:
    """The id of the user whose password this is."""
    gateway, username = gateway_of(request), users.fold_username(username)
    gateway.throttle.admit(username, request.client.host if request.client else "")
    with gateway.database.read() as tx:
        user = users.by_username(tx, username)
    matches = users.password_matches(password, user.password_hash if user else None)
    if user is None or user.disabled or not matches:
        raise Unauthenticated("That username and password don't match.")
    gateway.throttle.forgive(username)
    return str(user.id)


@api.post("/session", status_code=204)
def sign_in(
    body: SignIn, _: Anyone, gateway: Context, request: Request, response: Response
) -> None:
    user_id = check_password(request, body.username, body.password)
    with gateway.database.write() as tx:
        start_session(tx, request, response, user_id)


@api.delete("/session", status_code=204)
def sign_out(_: SignedIn, gateway: Context, request: Request, response: Response) -> None:
    with gateway.database.write() as tx:
        if session := credentials.find(tx, request.cookies.get(SESSION_COOKIE, ""), Kind.SESSION):
            credentials.revoke(tx, session.id)
    response.delete_cookie(SESSION_COOKIE)


@api.post("/session/reset", status_code=204)
def reset_password(
    body: Reset, _: Anyone, gateway: Context, request: Request, response: Response
) -> None:
    """Sets a password with the code from an admin's reset link, and signs in."""
    with gateway.database.read() as tx:  # a wrong code must not cost a hash
        credentials.find_link(tx, body.code, Kind.RESET)
    password_hash = users.hash_password(body.password)
    with gateway.database.write() as tx:
        user_id = credentials.find_link(tx, body.code, Kind.RESET).user_id
        users.update(tx, user_id, password_hash=password_hash)
        credentials.revoke_all(tx, user_id, Kind.RESET, Kind.SESSION)
        start_session(tx, request, response, user_id)


@site.get("/sign-in/once")
def sign_in_once(code: str, _: Anyone, gateway: Context, request: Request) -> Response:
    response = RedirectResponse("/", 303)
    with gateway.database.write() as tx:
        link = credentials.find_link(tx, code, Kind.SIGN_IN)
        credentials.revoke(tx, link.id)
        start_session(tx, request, response, link.user_id)
    return response
