"""Calling gRPC: every call has a deadline, raises our errors, and is retried if that is safe."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, cast

import grpc
from google.protobuf.descriptor import MethodDescriptor, ServiceDescriptor

from . import errors
from .rpc import STATUS, Security
from .tracing import TRACE_HEADER, trace_id

DEFAULT_DEADLINE_SECONDS = 120

_ERROR = {status: error for error, status in STATUS.items()} | {
    grpc.StatusCode.DEADLINE_EXCEEDED: errors.Unavailable,
    grpc.StatusCode.CANCELLED: errors.Unavailable,
    grpc.StatusCode.UNAUTHENTICATED: errors.Unavailable,  # the operator's fault, not the user's
}
_READING = ("Get", "List", "Read", "Find", "Render", "Export", "Encode", "Score", "Attend")


def connect(address: str, service: ServiceDescriptor, security: Security) -> grpc.Channel:
    """A channel that spreads its calls over all the replicas that the address stands for."""
    options = [
        ("grpc.service_config", _service_config(service)),
        ("grpc.enable_http_proxy", 0),
        ("grpc.max_reconnect_backoff_ms", 2000),
        ("grpc.dns_min_time_between_resolutions_ms", 5000),
        # Pings find a replica that vanished without closing its connections.
        ("grpc.keepalive_time_ms", 300_000),
    ]
    if security.authority:
        channel = grpc.secure_channel(
            address, grpc.ssl_channel_credentials(security.authority), options
        )
    else:
        channel = grpc.insecure_channel(address, options)
    return cast(grpc.Channel, _Channel(channel, security.token))


def _service_config(service: ServiceDescriptor) -> str:
    retried = {
        "name": [
            {"service": service.full_name, "method": m.name} for m in service.methods if _is_safe(m)
        ],
        "retryPolicy": {
            "maxAttempts": 4,
            "initialBackoff": "0.1s",
            "maxBackoff": "1s",
            "backoffMultiplier": 3,
            "retryableStatusCodes": ["UNAVAILABLE"],
        },
    }
    return json.dumps({"loadBalancingConfig": [{"round_robin": {}}], "methodConfig": [retried]})


def _is_safe(method: MethodDescriptor) -> bool:
    return method.name.startswith(_READING) or "request_id" in method.input_type.fields_by_name


class _Channel:
    def __init__(self, channel: grpc.Channel, token: str) -> None:
        self._token = token
        self.unary_unary = self._wrapped(channel.unary_unary, _reply)
        self.stream_unary = self._wrapped(channel.stream_unary, _reply)
        self.unary_stream = self._wrapped(channel.unary_stream, _stream)
        self.stream_stream = self._wrapped(channel.stream_stream, _stream)
        self.close = channel.close

    def _wrapped(
        self, make_method: Callable[..., Any], finish: Callable[..., Any]
    ) -> Callable[..., Any]:
        def make(*args: Any, **kwargs: Any) -> Callable[..., Any]:
            method = make_method(*args, **kwargs)

            def call(request: Any, timeout: float = DEFAULT_DEADLINE_SECONDS) -> Any:
                metadata = [
                    ("authorization", f"Bearer {self._token}"),
                    (TRACE_HEADER, trace_id.get()),
                ]
                return finish(lambda: method(request, timeout=timeout, metadata=metadata))

            return call

        return make


def _reply(start: Callable[[], Any]) -> Any:
    with _as_error():
        return start()


def _stream(start: Callable[[], Any]) -> Iterator[Any]:
    with _as_error():
        yield from start()


@contextmanager
def _as_error() -> Iterator[None]:
    try:
        yield
    except grpc.RpcError as error:
        raise _ERROR.get(error.code(), errors.GreylingError)(error.details()) from None
