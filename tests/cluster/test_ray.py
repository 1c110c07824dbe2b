import json
import socket
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing
from contextvars import copy_context
from pathlib import Path

import numpy as np
import psutil
import pytest
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse
from grpc_health.v1.health_pb2_grpc import HealthStub

from greyling.common.channels import connect
from greyling.common.errors import GreylingError, InvalidInput, Unavailable
from greyling.common.host import Host
from greyling.common.rpc import Security, chunks, joined
from greyling.common.tracing import trace_id
from greyling.embedder import service
from greyling_proto.v1 import embedder_pb2 as pb
from greyling_proto.v1.common_pb2 import Chunk
from greyling_proto.v1.embedder_pb2_grpc import EmbedderStub
from tests.cluster.ray_embedder import ray_embedder

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
TOKEN = "shared"
TEXTS = ["Pile dwellings", "", "Età del Bronzo, 2200–1600 a.C.", "A lake by a hill. " * 20]


def channel_to(address, token=TOKEN):
    return connect(address, pb.DESCRIPTOR.services_by_name["Embedder"], Security(token))


@pytest.fixture(scope="module")
def server():
    with ray_embedder(TOKEN) as server:
        yield server


@pytest.fixture
def ray(server):
    with closing(channel_to(server.url)) as channel:
        yield EmbedderStub(channel)


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    host = Host("embedder", service.build(), Security(TOKEN))
    host.listen(address := f"unix:{tmp_path_factory.mktemp('plain')}/s")
    yield EmbedderStub(channel_to(address))
    host.close(0)


def vectors(stub, request):
    words = isinstance(request, pb.EncodeWordsRequest)
    matrix = joined((stub.EncodeWords if words else stub.EncodeSentences)(request), pb.Matrix)
    return np.frombuffer(matrix.values, "<f2").reshape(-1, matrix.columns).astype("f")


def assert_alike(found, expected):
    """Padding differs from batch to batch, and with it the rounding."""
    assert found.shape == expected.shape
    distances = np.linalg.norm(found - expected, axis=1)
    assert (distances <= 0.05 * np.linalg.norm(expected, axis=1)).all()


def documents(count, sentences):
    values = np.random.default_rng(0).normal(size=(count, sentences, 384)).astype("<f2")
    return [pb.Matrix(columns=384, values=document.tobytes()) for document in values]


def training(count, sentences, size="cpu"):
    labels = [position % 2 == 0 for position in range(count)]
    return pb.TrainHbmRequest(documents=documents(count, sentences), relevant=labels, size=size)


def test_callers_who_share_a_batch_each_get_the_plain_servicers_vectors(ray, plain):
    words = [{"items": text.split()} for text in TEXTS]
    requests = [
        request
        for n in range(5)
        for request in (
            pb.EncodeSentencesRequest(model=MODEL, texts=TEXTS[n:], urgent=n == 2),
            pb.EncodeWordsRequest(model=MODEL, sentences=words[n:], layer=1 + n % 2),
        )
    ]
    too_deep = pb.EncodeWordsRequest(model=MODEL, sentences=words, layer=7)
    with ThreadPoolExecutor(len(requests) + 1) as threads:
        bad = threads.submit(vectors, ray, too_deep)
        found = list(threads.map(lambda request: vectors(ray, request), requests))

    for request, rows in zip(requests, found, strict=True):
        assert_alike(rows, vectors(plain, request))
    with pytest.raises(InvalidInput, match=r"^sentence-transformers\S+ has layers 1 to 6"):
        bad.result()


def test_a_request_may_outgrow_a_batch_and_its_reply_a_message(ray):
    request = pb.EncodeWordsRequest(model=MODEL, sentences=[{"items": ["a"] * 4}] * 1500, layer=1)
    assert vectors(ray, request).shape == (6000, 384)


def test_an_hbm_trains_scores_and_attends_as_on_the_plain_servicer(ray, plain):
    def outcome(stub):
        weights = joined(stub.TrainHbm(chunks(training(8, 3))), pb.HbmWeights)
        question = pb.HbmQuestion(weights=weights, documents=documents(600, 3))  # two chunks
        odds = joined(stub.ScoreHbm(chunks(question)), pb.Numbers).values
        del question.documents[2:]
        return [*odds, *joined(stub.AttendHbm(chunks(question)), pb.Numbers).values]

    found = outcome(ray)
    assert len(found) == 600 + 2 * 3
    assert found == pytest.approx(outcome(plain), abs=1e-2)
    with pytest.raises(InvalidInput, match=r"^There is no HBM size 'huge'"):
        list(ray.TrainHbm(chunks(training(2, 1, "huge"))))


def test_only_a_caller_with_the_token_is_answered(server):
    health = HealthStub(channel_to(server.url)).Check(HealthCheckRequest())
    assert health.status == HealthCheckResponse.SERVING

    stranger = EmbedderStub(channel_to(server.url, "another"))
    with pytest.raises(Unavailable, match="GREYLING_GRPC_TOKEN"):
        vectors(stranger, pb.EncodeSentencesRequest(model=MODEL, texts=TEXTS))
    with pytest.raises(Unavailable, match="GREYLING_GRPC_TOKEN"):
        list(stranger.TrainHbm(chunks(training(2, 1))))


def test_an_unforeseen_failure_is_hidden_from_the_caller_and_logged_with_its_id(server, ray):
    def call():
        trace_id.set("the-request")
        list(ray.ScoreHbm(iter([Chunk(data=b"no message")])))

    with pytest.raises(GreylingError, match=r"^Something went wrong"):
        copy_context().run(call)

    logs = Path(psutil.Process(server.process.pid).cwd()).glob("session_latest/logs/worker*.err")
    lines = [line for log in logs for line in log.read_text().splitlines() if "the-request" in line]
    assert "DecodeError" in json.loads(lines[0])["exc_info"]


def test_a_full_training_queue_says_try_again_and_holds_up_no_encoding(server, ray):
    endless = training(64, 16, "paper")  # minutes on a CPU
    with ThreadPoolExecutor(6) as threads, closing(channel_to(server.url)) as channel:
        train = EmbedderStub(channel).TrainHbm
        calls = [threads.submit(list, train(chunks(endless), timeout=600)) for _ in range(6)]
        with pytest.raises(Unavailable, match="more work than it can queue"):
            next(as_completed(calls)).result()

        assert len(vectors(ray, pb.EncodeSentencesRequest(model=MODEL, texts=TEXTS))) == 4
        assert not all(call.done() for call in calls)

    # Their callers have hung up, which frees the trainer.
    assert joined(ray.TrainHbm(chunks(training(2, 1))), pb.HbmWeights).data


def test_ray_is_not_started_where_it_could_be_reached(monkeypatch):
    monkeypatch.delenv("GREYLING_TEST_EMBEDDER_ADDRESS", raising=False)
    monkeypatch.setattr(socket, "if_nameindex", lambda: [(1, "lo"), (2, "eth0")])
    monkeypatch.setattr("tests.cluster.ray_embedder.running", None)  # should the guard fail
    with pytest.raises(RuntimeError, match="would listen on eth0"), ray_embedder(TOKEN):
        pass
