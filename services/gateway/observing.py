"""Gives each request an id, and records how it went."""

import logging
import re
import secrets
import time

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ..common.metrics import REQUEST_SECONDS
from ..common.tracing import TRACE_HEADER, trace_id

log = logging.getLogger(__name__)


class Observing:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        offered = Headers(scope=scope).get(TRACE_HEADER, "")
        trace_id.set(
            offered if re.fullmatch(r"[A-Za-z0-9-]{8,64}", offered) else secrets.token_hex(8)
        )
        started, status = time.perf_counter(), 500

        async def send_with_id(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                MutableHeaders(scope=message)[TRACE_HEADER] = trace_id.get()
            await send(message)

        try:
            await self._app(scope, receive, send_with_id)
        finally:
            # The route's name, not its path: that holds ids, and would give a series for each.
            route = getattr(scope.get("route"), "name", None) or "other"
            REQUEST_SECONDS.labels(route, status).observe(time.perf_counter() - started)
            log.info("%s answered %s", route, status)
