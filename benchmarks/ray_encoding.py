"""Bulk encoding through Ray Serve, beside the encoder called in this process, in the same run.

tests/cluster/isolated python -m benchmarks.ray_encoding DATA
"""

import csv
import secrets
import time
import timeit
from collections.abc import Callable
from itertools import islice
from pathlib import Path

import numpy as np
import typer

from benchmarks.encoder import read, sentences
from greyling.common.batches import batched
from greyling.common.channels import connect
from greyling.common.rpc import Security, joined
from greyling.embedder.encoder import Encoder
from greyling.learner.remote_hbm import RemoteHbm
from greyling_proto.v1 import embedder_pb2 as pb
from greyling_proto.v1.embedder_pb2_grpc import EmbedderStub
from tests.cluster.ray_embedder import ray_embedder

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
SENTENCES = 1000
REQUEST_SIZES = (1000, 100)  # the learner sends 1,000 at a time
ROUNDS = 4

Encode = Callable[[list[str]], object]


def main(data: Path) -> None:
    texts, encoder = sample(data / "screening"), Encoder(MODEL)
    security = Security(secrets.token_hex())
    with ray_embedder(security.token) as server:
        stub = EmbedderStub(
            connect(server.url, pb.DESCRIPTOR.services_by_name["Embedder"], security)
        )

        def through_ray(part: list[str]) -> pb.Matrix:
            request = pb.EncodeSentencesRequest(model=MODEL, texts=part)
            return joined(stub.EncodeSentences(request), pb.Matrix)

        print("| sentences in a request | in process | through Ray Serve | share |")
        print("|---|---|---|---|")
        for size in REQUEST_SIZES:
            direct, served = best_rates([encoder.sentences, through_ray], texts, size)
            print(
                f"| {size} | {direct:.0f}/s | {served:.0f}/s | {served / direct:.0%} |", flush=True
            )
        for hbm_size in ("cpu", "paper"):
            print(f"Attention, {hbm_size} HBM: {attention_seconds(stub, hbm_size):.2f} s")


def attention_seconds(stub: EmbedderStub, size: str) -> float:
    """For an abstract. The weights travel with the call, so their size is what counts."""
    hbm = RemoteHbm(stub, size, timeout=60)
    documents = list(np.random.default_rng(0).normal(size=(2, 12, 384)).astype(np.float16))
    weights = hbm.train(documents, [True, False], seed=0)
    return min(timeit.repeat(lambda: hbm.attention(weights, documents[0]), number=1, repeat=ROUNDS))


def sample(folder: Path) -> list[str]:
    """Sentences of the first abstracts in the folder's CSV files."""
    texts = (row["text"] for path in sorted(folder.glob("*.csv")) for row in read(path))
    abstracts = (text for text in texts if 500 < len(text) < 3000)
    return list(islice((one for text in abstracts for one in sentences([text])), SENTENCES))


def best_rates(ways: list[Encode], texts: list[str], size: int) -> list[float]:
    """The ways alternate, so that a busy spell on the machine slows them alike."""
    for encode in ways:
        encode(texts[:16])  # loads the model
    rounds = [[rate(encode, texts, size) for encode in ways] for _ in range(ROUNDS)]
    return [max(rates) for rates in zip(*rounds, strict=True)]


def rate(encode: Encode, texts: list[str], size: int) -> float:
    start = time.perf_counter()
    for part in batched(texts, size):
        encode(part)
    return len(texts) / (time.perf_counter() - start)


if __name__ == "__main__":
    csv.field_size_limit(2**30)
    typer.run(main)
