"""gRPC plumbing: our errors cross a call unchanged, and every call has a deadline."""

import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, cast

import grpc
from google.protobuf.message import Message

from greyling_proto.v1.common_pb2 import Chunk

from . import errors

log = logging.getLogger(__name__)

M = TypeVar("M", bound=Message)

DEFAULT_DEADLINE_SECONDS = 120
CHUNK_BYTES = 2**20

_STATUS: dict[type[errors.GreylingError], grpc.StatusCode] = {
    errors.TooLarge: grpc.StatusCode.RESOURCE_EXHAUSTED,
    errors.InvalidInput: grpc.StatusCode.INVALID_ARGUMENT,
    errors.NotFound: grpc.StatusCode.NOT_FOUND,
    errors.Conflict: grpc.StatusCode.FAILED_PRECONDITION,
    errors.Forbidden: grpc.StatusCode.PERMISSION_DENIED,
    errors.Unavailable: grpc.StatusCode.UNAVAILABLE,
    errors.GreylingError: grpc.StatusCode.INTERNAL,
}
_ERROR = {status: error for error, status in _STATUS.items()} | {
    grpc.StatusCode.DEADLINE_EXCEEDED: errors.Unavailable,
    grpc.StatusCode.CANCELLED: errors.Unavailable,
}
# A status message travels in a header, percent-encoded, and gRPC drops headers past 8 KiB.
_MAX_MESSAGE_CHARACTERS = 600


def chunks(message: Message) -> Iterator[Chunk]:
    """A message of any size, as a stream that stays under gRPC's limit."""
    data = message.SerializeToString()
    for start in range(0, len(data), CHUNK_BYTES):
        yield Chunk(data=data[start : start + CHUNK_BYTES])


def joined(stream: Iterable[Chunk], message_type: type[M]) -> M:
    return message_type.FromString(b"".join(chunk.data for chunk in stream))


class ErrorsAsStatuses(grpc.ServerInterceptor):
    def intercept_service(self, continuation: Any, handler_call_details: Any) -> Any:
        handler = continuation(handler_call_details)
        if handler is None:
            return None
        shape = "_".join(
            "stream" if streams else "unary"
            for streams in (handler.request_streaming, handler.response_streaming)
        )
        method = getattr(handler, shape)

        def reply(request: Any, context: grpc.ServicerContext) -> Any:
            with _as_status(context):
                return method(request, context)

        def stream(request: Any, context: grpc.ServicerContext) -> Iterator[Any]:
            with _as_status(context):
                yield from method(request, context)

        return handler._replace(**{shape: stream if handler.response_streaming else reply})


@contextmanager
def _as_status(context: grpc.ServicerContext) -> Iterator[None]:
    try:
        yield
    except errors.GreylingError as error:
        status = next(_STATUS[kind] for kind in type(error).__mro__ if kind in _STATUS)
        context.abort(status, str(error)[:_MAX_MESSAGE_CHARACTERS])
    except grpc.RpcError:
        raise  # the caller hung up
    except Exception:
        log.exception("A call failed")
        context.abort(grpc.StatusCode.INTERNAL, "Something went wrong. The server's log has more.")


def connect(address: str) -> grpc.Channel:
    """A channel whose calls have a deadline by default, and raise our errors."""
    return cast(grpc.Channel, _Channel(grpc.insecure_channel(address)))


class _Channel:
    def __init__(self, channel: grpc.Channel) -> None:
        self.unary_unary = _wrapped(channel.unary_unary, _reply)
        self.stream_unary = _wrapped(channel.stream_unary, _reply)
        self.unary_stream = _wrapped(channel.unary_stream, _stream)
        self.stream_stream = _wrapped(channel.stream_stream, _stream)
        self.close = channel.close


def _wrapped(make_method: Callable[..., Any], call: Callable[..., Any]) -> Callable[..., Any]:
    def make(*args: Any, **kwargs: Any) -> Callable[..., Any]:
        method = make_method(*args, **kwargs)
        return lambda request, timeout=DEFAULT_DEADLINE_SECONDS: call(method, request, timeout)

    return make


def _reply(method: Callable[..., Any], request: Any, timeout: float) -> Any:
    with _as_error():
        return method(request, timeout=timeout)


def _stream(method: Callable[..., Any], request: Any, timeout: float) -> Iterator[Any]:
    with _as_error():
        yield from method(request, timeout=timeout)


@contextmanager
def _as_error() -> Iterator[None]:
    try:
        yield
    except grpc.RpcError as error:
        raise _ERROR.get(error.code(), errors.GreylingError)(error.details()) from None
