"""What guards a signed-in browser: Host checking, CSRF protection and security headers."""

from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from fastapi import Request
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from .accounts.callers import SESSION_COOKIE
from .problems import problem
from .settings import GatewaySettings

# A browser lets another site's page send a header of our own only if we allow it, which we don't.
PAGE_HEADER = "Greyling-Page"


class Protection:
    def __init__(self, app: ASGIApp, settings: GatewaySettings) -> None:
        self._app = app
        self._public = urlsplit(settings.public_url)
        self._headers = {
            "Content-Security-Policy": _content_policy(settings.tile_url),
            "X-Content-Type-Options": "nosniff",
            # A tile server may want to know the site; nobody gets a path, which may hold a secret.
            "Referrer-Policy": "strict-origin",
            "Cross-Origin-Opener-Policy": "same-origin",
            "Cache-Control": "no-store",
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if "etag" in headers:
                    headers.setdefault("Cache-Control", "private, no-cache")
                for name, value in self._headers.items():
                    headers.setdefault(name, value)
            await send(message)

        await (self._refusal(Request(scope)) or self._app)(scope, receive, send_with_headers)

    def _refusal(self, request: Request) -> ASGIApp | None:
        host = request.headers.get("host", "")
        if not self._is_ours(host):
            return problem(400, f"This portal is not {host!r}. Set GREYLING_PUBLIC_URL if it is.")
        if request.method in ("GET", "HEAD") or "authorization" in request.headers:
            return None
        origin = request.headers.get("origin")
        foreign = origin is not None and origin.partition("://")[2] not in (
            host,
            self._public.netloc,
        )
        if foreign or (SESSION_COOKIE in request.cookies and PAGE_HEADER not in request.headers):
            return problem(403, "Only the portal's own pages may use a session. Use an API token.")
        return None

    def _is_ours(self, host: str) -> bool:
        """DNS rebinding needs a name, so a bare address is always safe."""
        with suppress(ValueError):
            name = urlsplit(f"//{host}").hostname or ""
            return name in ("localhost", self._public.hostname) or bool(ip_address(name))
        return False


def _content_policy(tile_url: str) -> str:
    tiles = urlsplit(tile_url)
    tile_origin = f" {tiles.scheme}://{tiles.netloc.replace('{s}', '*')}" if tile_url else ""
    return (
        f"default-src 'self'; img-src 'self' data:{tile_origin}; object-src 'none'; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    )
