"""Signing in through an OpenID Connect provider, if the operator has named one."""

import secrets
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import RedirectResponse
from starlette.middleware.sessions import SessionMiddleware

from ....common.errors import Forbidden, NotFound, Unavailable
from ...access import Anyone
from ...accounts import users
from ...accounts.callers import MAX_NAME_LENGTH
from ...context import gateway_of, portal_url
from ...pages import pages
from ...settings import GatewaySettings
from .sessions import start_session

site = pages()

_PATH = "/sign-in/provider"


def add_provider(app: FastAPI, settings: GatewaySettings) -> None:
    from authlib.integrations.starlette_client import OAuth  # slow to import, and seldom used

    app.state.provider = OAuth().register(
        "provider",
        client_id=settings.oidc_client_id,
        client_secret=settings.oidc_client_secret.get_secret_value(),
        server_metadata_url=f"{settings.oidc_issuer}/.well-known/openid-configuration",
        client_kwargs={"scope": "openid profile email", "code_challenge_method": "S256"},
    )
    # This cookie holds the state and nonce of one sign-in, which any replica may have to finish.
    app.add_middleware(
        SessionMiddleware,
        secret_key=settings.oidc_client_secret.get_secret_value() or secrets.token_urlsafe(),
        session_cookie="greyling_provider",
        path=_PATH,
        max_age=600,
        https_only=settings.public_url.startswith("https:"),
    )


@site.get(_PATH)
async def leave_for_provider(request: Request, _: Anyone) -> Response:
    provider = _provider(request)
    try:
        response: Response = await provider.authorize_redirect(
            request, f"{portal_url(request)}{_PATH}/return"
        )
    except Exception as error:  # whatever its HTTP client raises
        raise Unavailable(f"The sign-in provider did not answer: {error}") from error
    return response


@site.get(f"{_PATH}/return")
async def return_from_provider(request: Request, _: Anyone) -> Response:
    provider = _provider(request)
    try:
        claims = (await provider.authorize_access_token(request))["userinfo"]
    except Exception as error:  # a refusal, a stale state, a bad signature or a network fault
        raise Forbidden(f"The provider did not confirm who you are: {error}") from error
    return await run_in_threadpool(_sign_in, request, claims)


def _provider(request: Request) -> Any:
    if not gateway_of(request).settings.oidc_issuer:
        raise NotFound("This portal has no sign-in provider.")
    return request.app.state.provider


def _sign_in(request: Request, claims: dict[str, str]) -> Response:
    name = claims.get("name") or claims.get("email") or claims["sub"]
    # Back to the sign-in page, which remembers where they were going.
    response = RedirectResponse("/sign-in", 303)
    with gateway_of(request).database.write() as tx:
        user = users.vouched_for(
            tx, f"oidc {claims['iss']} {claims['sub']}", name[:MAX_NAME_LENGTH]
        )
        if user.disabled:
            raise Forbidden("An admin has disabled your account.")
        start_session(tx, request, response, user.id)
    return response
