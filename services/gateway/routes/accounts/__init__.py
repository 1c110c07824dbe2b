"""Signing in, accounts, tokens, and the people in a collection."""

from fastapi import APIRouter

from ...access import Account, Anyone, Owner
from ...pages import pages
from . import invitations, members, oidc, sessions, tokens, users

api = APIRouter()
for module in (sessions, users, tokens, members, invitations):
    api.include_router(module.api)

site = pages(
    ("/sign-in", "accounts/sign-in.html", Anyone),
    ("/join", "accounts/join.html", Anyone),
    ("/reset", "accounts/reset.html", Anyone),
    ("/account", "accounts/account.html", Account),
    ("/collections/{collection_id}/people", "accounts/people.html", Owner),
)
site.include_router(sessions.site)
site.include_router(oidc.site)
