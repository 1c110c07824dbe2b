"""What a route can ask for, beside its access rule."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated

from fastapi import Depends, Header, Request

from ..common.database import Database
from ..common.peers import Peers
from .accounts.throttle import Throttle
from .settings import GatewaySettings


@dataclass(frozen=True)
class Gateway:
    database: Database
    peers: Peers
    settings: GatewaySettings
    # The services without which this process is not ready: those that run in it.
    vital: Sequence[str] = ()
    throttle: Throttle = field(default_factory=Throttle)


def gateway_of(request: Request) -> Gateway:
    gateway: Gateway = request.app.state.gateway
    return gateway


def portal_url(request: Request) -> str:
    """The start of a link that will be opened elsewhere."""
    return gateway_of(request).settings.public_url or str(request.base_url).rstrip("/")


# These are coroutines so that FastAPI does not borrow a thread for each.
async def _gateway(request: Request) -> Gateway:
    return gateway_of(request)


async def _peers(request: Request) -> Peers:
    return gateway_of(request).peers


async def _request_id(
    request: Request,
    idempotency_key: Annotated[
        str, Header(max_length=200, description="Send the same key again to retry safely.")
    ] = "",
) -> str:
    if not idempotency_key:
        return secrets.token_hex(16)
    return f"{request.state.caller.id} {request.url.path} {idempotency_key}"


Context = Annotated[Gateway, Depends(_gateway)]
Services = Annotated[Peers, Depends(_peers)]
RequestId = Annotated[str, Depends(_request_id)]
