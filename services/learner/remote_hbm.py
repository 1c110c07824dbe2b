"""The ranker's `Hbm`, answered by the embedder service."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from greyling_proto.v1 import embedder_pb2 as pb
from greyling_proto.v1.embedder_pb2_grpc import EmbedderStub

from ..common.rpc import chunks, joined
from .ranking.passage import Scores, Vectors

# The paper's size needs this long for a round on a CPU.
_BULK_SECONDS = 6 * 3600


@dataclass(frozen=True)
class RemoteHbm:
    embedder: EmbedderStub
    size: str = "cpu"
    timeout: float = 2.0  # seconds that a reviewer may wait for attention

    def train(self, documents: Sequence[Vectors], relevant: Sequence[bool], seed: int) -> bytes:
        request = pb.TrainHbmRequest(
            documents=map(_matrix, documents), relevant=relevant, size=self.size, seed=seed
        )
        reply = self.embedder.TrainHbm(chunks(request), timeout=_BULK_SECONDS)
        return joined(reply, pb.HbmWeights).data

    def score(self, weights: bytes, documents: Sequence[Vectors]) -> Scores:
        question = _question(weights, documents)
        reply = self.embedder.ScoreHbm(chunks(question), timeout=_BULK_SECONDS)
        return np.array(joined(reply, pb.Numbers).values, np.float32)

    def attention(self, weights: bytes, document: Vectors) -> Scores:
        question = _question(weights, [document])
        reply = self.embedder.AttendHbm(chunks(question), timeout=self.timeout)
        return np.array(joined(reply, pb.Numbers).values, np.float32)


def _question(weights: bytes, documents: Sequence[Vectors]) -> pb.HbmQuestion:
    return pb.HbmQuestion(weights=pb.HbmWeights(data=weights), documents=map(_matrix, documents))


def _matrix(vectors: Vectors) -> pb.Matrix:
    return pb.Matrix(columns=vectors.shape[1], values=vectors.astype("<f2").tobytes())
