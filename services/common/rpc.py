"""Serving gRPC: who may call, how our errors travel, and how a large message does."""

import hmac
import logging
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import grpc
from google.protobuf.message import Message

from greyling_proto.v1.common_pb2 import Chunk

from . import errors
from .metrics import CALL_SECONDS
from .tracing import TRACE_HEADER, trace_id

log = logging.getLogger(__name__)


CHUNK_BYTES = 2**20
WRONG_TOKEN = "The services do not all have the same GREYLING_GRPC_TOKEN."

STATUS: dict[type[errors.GreylingError], grpc.StatusCode] = {
    errors.TooLarge: grpc.StatusCode.RESOURCE_EXHAUSTED,
    errors.InvalidInput: grpc.StatusCode.INVALID_ARGUMENT,
    errors.NotFound: grpc.StatusCode.NOT_FOUND,
    errors.Conflict: grpc.StatusCode.FAILED_PRECONDITION,
    errors.Forbidden: grpc.StatusCode.PERMISSION_DENIED,
    errors.Unavailable: grpc.StatusCode.UNAVAILABLE,
    errors.GreylingError: grpc.StatusCode.INTERNAL,
}
# A status message travels in a header, percent-encoded, and gRPC drops headers past 8 KiB.
_MAX_MESSAGE_CHARACTERS = 600


def chunks(message: Message) -> Iterator[Chunk]:
    """A message of any size, as a stream that stays under gRPC's limit."""
    data = message.SerializeToString()
    for start in range(0, len(data), CHUNK_BYTES):
        yield Chunk(data=data[start : start + CHUNK_BYTES])


def joined[M: Message](stream: Iterable[Chunk], message_type: type[M]) -> M:
    return message_type.FromString(b"".join(chunk.data for chunk in stream))


@dataclass(frozen=True)
class Security:
    """What services share to trust each other. On a private socket they need none of it."""

    token: str = ""
    # All in PEM. With an authority, calls go over TLS; a server also needs the other two.
    authority: bytes = b""
    certificate: bytes = b""
    key: bytes = b""

    def admits(self, metadata: Mapping[str, Any]) -> bool:
        offered = str(metadata.get("authorization", "")).removeprefix("Bearer ")
        return not self.token or hmac.compare_digest(offered.encode(), self.token.encode())


class Gate(grpc.ServerInterceptor):
    """Stands before every method of a server."""

    def __init__(self, security: Security) -> None:
        self._security = security

    def intercept_service(self, continuation: Any, handler_call_details: Any) -> Any:
        handler = continuation(handler_call_details)
        if handler is None:
            return None
        shape = "_".join(
            "stream" if streams else "unary"
            for streams in (handler.request_streaming, handler.response_streaming)
        )
        method, name = getattr(handler, shape), handler_call_details.method

        def reply(request: Any, context: grpc.ServicerContext) -> Any:
            with self._passage(name, context):
                return method(request, context)

        def stream(request: Any, context: grpc.ServicerContext) -> Iterator[Any]:
            with self._passage(name, context):
                yield from method(request, context)

        return handler._replace(**{shape: stream if handler.response_streaming else reply})

    @contextmanager
    def _passage(self, method: str, context: grpc.ServicerContext) -> Iterator[None]:
        metadata = dict(context.invocation_metadata())
        if not self._security.admits(metadata):
            context.abort(grpc.StatusCode.UNAUTHENTICATED, WRONG_TOKEN)
        trace_id.set(str(metadata.get(TRACE_HEADER, "")))
        started, status = time.perf_counter(), grpc.StatusCode.OK
        try:
            yield
        except grpc.RpcError:
            raise  # the caller hung up
        except Exception as error:
            status, message = status_of(errors.explained(error))
            context.abort(status, message)
        finally:
            CALL_SECONDS.labels(method, status.name).observe(time.perf_counter() - started)


def status_of(error: Exception) -> tuple[grpc.StatusCode, str]:
    if isinstance(error, errors.GreylingError):
        status = next(STATUS[kind] for kind in type(error).__mro__ if kind in STATUS)
        return status, str(error)[:_MAX_MESSAGE_CHARACTERS]
    log.error("A call failed", exc_info=error)
    return grpc.StatusCode.INTERNAL, "Something went wrong. The server's log has more."
