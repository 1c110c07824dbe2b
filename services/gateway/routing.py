"""Our kind of route: it has an access rule and a size limit, and may return a protobuf message."""

import inspect
from collections.abc import Callable, Coroutine
from functools import wraps
from typing import Any

from fastapi import APIRouter, Request, Response, params
from fastapi.concurrency import run_in_threadpool
from fastapi.routing import APIRoute
from google.protobuf.message import Message
from pydantic_core import from_json
from starlette.types import Message as AsgiMessage

from ..common.errors import InvalidInput, TooLarge
from .access import Rule
from .context import gateway_of
from .messages import as_dict, model_of

MAX_JSON_BYTES = 2**20
_NO_NUL = "Text must not hold the character U+0000."  # PostgreSQL could not store it


def router(tag: str) -> APIRouter:
    return APIRouter(route_class=Route, tags=[tag])


class Route(APIRoute):
    def __init__(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:
        signature = inspect.signature(endpoint, eval_str=True)
        self.rule = _rule_of(path, signature)
        result = signature.return_annotation
        if inspect.isclass(result) and issubclass(result, Message):
            options["response_model"] = model_of(result.DESCRIPTOR)
            endpoint = _returning_dict(endpoint)
        super().__init__(path, endpoint, **options)

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()
        takes_files = self.body_field and isinstance(self.body_field.field_info, params.Form)

        async def guarded(request: Request) -> Response:
            if "\0" in request.scope["path"] or b"%00" in request.scope["query_string"]:
                raise InvalidInput(_NO_NUL)
            await run_in_threadpool(self.rule.check, request)
            limit = gateway_of(request).settings.max_upload_bytes if takes_files else MAX_JSON_BYTES
            return await handle(_limited(request, limit))

        return guarded


def _rule_of(path: str, signature: inspect.Signature) -> Rule:
    for parameter in signature.parameters.values():
        for marker in getattr(parameter.annotation, "__metadata__", ()):
            if isinstance(marker, Rule):
                return marker
    raise TypeError(f"The route {path} has no access rule among its parameters.")


def _returning_dict(endpoint: Callable[..., Message]) -> Callable[..., dict[str, Any]]:
    @wraps(endpoint)
    def converted(**arguments: Any) -> dict[str, Any]:
        return as_dict(endpoint(**arguments))

    return converted


class _StrictRequest(Request):
    async def json(self) -> Any:
        """Unlike the standard parser, this one refuses NaN, lone surrogates and deep nesting."""
        body = await self.body()
        if rb"\u0000" in body.replace(rb"\\", b""):
            raise InvalidInput(_NO_NUL)
        try:
            return from_json(body, allow_inf_nan=False)
        except ValueError as error:
            raise InvalidInput(f"The body is not JSON: {error}.") from None


def _limited(request: Request, limit: int) -> Request:
    too_large = TooLarge(f"The request is larger than the limit of {limit / 2**20:,.0f} MiB.")
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    received = 0

    async def receive() -> AsgiMessage:  # a chunked body does not say its length beforehand
        nonlocal received
        message = await request.receive()
        received += len(message.get("body", b""))
        if received > limit:
            raise too_large
        return message

    return _StrictRequest(request.scope, receive)
