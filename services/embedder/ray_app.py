"""The embedder as a Ray Serve application: a front that answers gRPC, and two kinds of worker.

Each worker wraps the plain servicer. Training has replicas of its own, so that a long training
never stands in the queue for encoding. Serve's config file sets resources and replica counts.
"""

import asyncio
from collections.abc import AsyncIterable, AsyncIterator, Callable, Iterator
from contextlib import contextmanager
from typing import Any, cast

import grpc
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse
from ray import serve
from ray.exceptions import RayActorError, RayTaskError
from ray.serve.exceptions import BackPressureError, DeploymentUnavailableError
from ray.serve.grpc_util import RayServegRPCContext as Context
from ray.serve.handle import DeploymentHandle

from greyling_proto.v1 import embedder_pb2 as pb
from greyling_proto.v1.common_pb2 import Chunk

from ..common.errors import GreylingError, Unauthenticated, Unavailable
from ..common.rpc import WRONG_TOKEN, Security, chunks, joined, status_of
from ..common.tracing import TRACE_HEADER, trace_id
from .merging import Request, answer_together, sentence_count
from .servicer import Embedder

_BATCH_SENTENCES = 1024


def application(security: Security, start_logging: Callable[[], None]) -> serve.Application:
    encoding = serve.deployment(Encoding, max_ongoing_requests=32, max_queued_requests=64)
    training = serve.deployment(Training, max_ongoing_requests=1, max_queued_requests=4)
    # The front takes more than the workers can queue, so that it is the one to refuse a call.
    # Ray's proxy would say RESOURCE_EXHAUSTED, which tells our callers not to try again.
    front = serve.deployment(Front, max_ongoing_requests=1024)
    return front.bind(security, start_logging, encoding.bind(), training.bind())


class _Call:
    """All that the servicer asks of a gRPC context: whether its caller still waits."""

    waiting = True

    def is_active(self) -> bool:
        return self.waiting


class _Worker:
    def __init__(self) -> None:
        self._embedder = Embedder()

    async def call(self, method: str, stream: list[Chunk]) -> list[Chunk]:
        call, answer = _Call(), getattr(self._embedder, method)
        try:
            return await asyncio.to_thread(lambda: list(answer(iter(stream), call)))
        finally:
            call.waiting = False  # a thread can't be cancelled, but it stops at its next turn


class Training(_Worker):
    pass


def _batch_size(requests: list[Request]) -> int:
    # Serve refuses a request that is larger than a batch, so such a one counts as a full batch.
    return sum(min(sentence_count(request), _BATCH_SENTENCES) for request in requests)


class Encoding(_Worker):
    """Requests that arrive while the model is busy go through it together."""

    async def is_up(self) -> bool:
        return True

    async def encode(self, request: Request) -> pb.Matrix:
        answer = await (self._urgent if request.urgent else self._bulk)(request)
        if isinstance(answer, Exception):
            raise answer
        return answer

    # Two queues, so that a person does not wait for a batch of bulk work to end.
    @serve.batch(max_batch_size=_BATCH_SENTENCES, batch_wait_timeout_s=0, batch_size_fn=_batch_size)
    async def _urgent(self, requests: list[Request]) -> list[pb.Matrix | Exception]:
        return await asyncio.to_thread(answer_together, requests, self._matrix)

    @serve.batch(max_batch_size=_BATCH_SENTENCES, batch_wait_timeout_s=0, batch_size_fn=_batch_size)
    async def _bulk(self, requests: list[Request]) -> list[pb.Matrix | Exception]:
        return await asyncio.to_thread(answer_together, requests, self._matrix)

    def _matrix(self, request: Request) -> pb.Matrix:
        context = cast(grpc.ServicerContext, _Call())
        if isinstance(request, pb.EncodeWordsRequest):
            return joined(self._embedder.EncodeWords(request, context), pb.Matrix)
        return joined(self._embedder.EncodeSentences(request, context), pb.Matrix)


class Front:
    """Serve finds a call's method by its name, and the context by the name `grpc_context`."""

    def __init__(
        self,
        security: Security,
        start_logging: Callable[[], None],
        encoding: DeploymentHandle[Any],
        training: DeploymentHandle[Any],
    ) -> None:
        start_logging()
        self._security = security
        self._encoding = encoding
        self._training = training

    async def Check(self, _: HealthCheckRequest, grpc_context: Context) -> HealthCheckResponse:
        with self._passage(grpc_context):
            await self._encoding.is_up.remote()
        return HealthCheckResponse(status="SERVING")

    async def EncodeSentences(
        self, request: Request, grpc_context: Context
    ) -> AsyncIterator[Chunk]:
        with self._passage(grpc_context):
            matrix = await self._encoding.encode.remote(request)
        for chunk in chunks(matrix):
            yield chunk

    EncodeWords = EncodeSentences

    async def TrainHbm(
        self, stream: AsyncIterable[Chunk], grpc_context: Context
    ) -> AsyncIterator[Chunk]:
        for chunk in await self._relay(self._training, "TrainHbm", stream, grpc_context):
            yield chunk

    async def ScoreHbm(
        self, stream: AsyncIterable[Chunk], grpc_context: Context
    ) -> AsyncIterator[Chunk]:
        for chunk in await self._relay(self._encoding, "ScoreHbm", stream, grpc_context):
            yield chunk

    async def AttendHbm(
        self, stream: AsyncIterable[Chunk], grpc_context: Context
    ) -> AsyncIterator[Chunk]:
        for chunk in await self._relay(self._encoding, "AttendHbm", stream, grpc_context):
            yield chunk

    async def _relay(
        self,
        worker: DeploymentHandle[Any],
        method: str,
        stream: AsyncIterable[Chunk],
        context: Context,
    ) -> list[Chunk]:
        with self._passage(context):
            request = [chunk async for chunk in stream]
            return cast(list[Chunk], await worker.call.remote(method, request))

    @contextmanager
    def _passage(self, context: Context) -> Iterator[None]:
        """What `rpc.Gate` does. Serve's context can't abort: we set the status and raise."""
        metadata = dict(context.invocation_metadata())
        if not self._security.admits(metadata):
            _set_status(context, grpc.StatusCode.UNAUTHENTICATED, WRONG_TOKEN)
            raise Unauthenticated(WRONG_TOKEN)
        trace_id.set(metadata.get(TRACE_HEADER, ""))
        try:
            yield
        except Exception as error:
            status, message = status_of(_as_ours(error))
            _set_status(context, status, message)
            raise GreylingError(message) from None


def _set_status(context: Context, status: grpc.StatusCode, message: str) -> None:
    context.set_code(status)
    context.set_details(message)


def _as_ours(error: Exception) -> Exception:
    if isinstance(error, RayTaskError) and isinstance(error.cause, GreylingError):
        return error.cause
    if isinstance(error, BackPressureError):
        return Unavailable("The embedder has more work than it can queue. Try again shortly.")
    if isinstance(error, RayActorError | DeploymentUnavailableError):
        return Unavailable("A replica of the embedder has stopped. Try again shortly.")
    return error
