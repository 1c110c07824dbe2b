"""The embedder's calls. It holds nothing but the models that it has been asked for."""

import threading
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING

import grpc
import numpy as np
from numpy.typing import NDArray

from greyling_proto.v1 import embedder_pb2 as pb
from greyling_proto.v1.common_pb2 import Chunk
from greyling_proto.v1.embedder_pb2_grpc import EmbedderServicer

from ..common.batches import batched
from ..common.errors import InvalidInput, Unavailable
from ..common.rpc import chunks, joined
from ..common.turns import Turns

if TYPE_CHECKING:
    from .encoder import Encoder
    from .hbm.model import Hbm


# Sentences in one turn: a fraction of a second of a small model, on two cores.
_TURN = 128
_WORDS_TURN = 32  # the word models are five times the size
_TURN_SCALE = {"cpu": 1, "cuda": 8}  # a GPU wants to be filled


class Embedder(EmbedderServicer):
    def __init__(self) -> None:
        self._turns = Turns()
        self._encoders: dict[str, Encoder] = {}
        self._loading: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)

    def EncodeSentences(
        self, request: pb.EncodeSentencesRequest, context: grpc.ServicerContext
    ) -> Iterator[Chunk]:
        encoder = self.encoder(request.model)
        turn = _TURN * _TURN_SCALE[encoder.device.type]
        rows = self._in_turns(
            lambda texts: list(encoder.sentences(texts)), request.texts, request.urgent, turn
        )
        return _reply(rows, encoder.dimensions)

    def EncodeWords(
        self, request: pb.EncodeWordsRequest, context: grpc.ServicerContext
    ) -> Iterator[Chunk]:
        encoder = self.encoder(request.model)
        sentences = [list(words.items) for words in request.sentences]
        turn = _WORDS_TURN * _TURN_SCALE[encoder.device.type]
        rows = self._in_turns(
            lambda part: encoder.words(part, request.layer), sentences, request.urgent, turn
        )
        return _reply(rows, encoder.dimensions)

    def TrainHbm(self, stream: Iterator[Chunk], context: grpc.ServicerContext) -> Iterator[Chunk]:
        request = joined(stream, pb.TrainHbmRequest)
        hbm = self._hbm(context, request.size)
        weights = hbm.train(_arrays(request.documents), list(request.relevant), request.seed)
        return chunks(pb.HbmWeights(data=weights))

    def ScoreHbm(self, stream: Iterator[Chunk], context: grpc.ServicerContext) -> Iterator[Chunk]:
        question = joined(stream, pb.HbmQuestion)
        odds = self._hbm(context).score(question.weights.data, _arrays(question.documents))
        return chunks(pb.Numbers(values=odds.tolist()))

    def AttendHbm(self, stream: Iterator[Chunk], context: grpc.ServicerContext) -> Iterator[Chunk]:
        question = joined(stream, pb.HbmQuestion)
        hbm, reply = self._hbm(context), pb.Numbers()
        for document in _arrays(question.documents):
            reply.values.extend(hbm.attention(question.weights.data, document).tolist())
        return chunks(reply)

    def _hbm(self, context: grpc.ServicerContext, size: str = "cpu") -> Hbm:
        from .hbm.model import Hbm

        def turn() -> AbstractContextManager[None]:
            if not context.is_active():
                raise Unavailable("The caller has stopped waiting.")
            return self._turns.take(urgent=False)

        return Hbm(size, turn)

    def encoder(self, model: str) -> Encoder:
        from .encoder import Encoder  # torch takes seconds to import, and a start need not wait

        with self._loading[model]:
            if model not in self._encoders:
                self._encoders[model] = Encoder(model)
            return self._encoders[model]

    def _in_turns[Text: (str, list[str])](
        self,
        encode: Callable[[list[Text]], list[NDArray[np.float32]]],
        texts: Sequence[Text],
        urgent: bool,
        turn: int,
    ) -> list[bytes]:
        """Each text's vectors as bytes. Texts of like length share a turn, to save padding."""
        rows = [b""] * len(texts)
        by_length = sorted(range(len(texts)), key=lambda position: len(texts[position]))
        # An urgent request takes a single turn, or bulk work would slip in between its parts.
        for part in [by_length] if urgent else batched(by_length, turn):
            with self._turns.take(urgent=urgent):
                encoded = encode([texts[position] for position in part])
            for position, vectors in zip(part, encoded, strict=True):
                rows[position] = vectors.astype("<f2").tobytes()
        return rows


def _reply(rows: list[bytes], columns: int) -> Iterator[Chunk]:
    return chunks(pb.Matrix(columns=columns, values=b"".join(rows)))


def _arrays(matrices: Sequence[pb.Matrix]) -> list[NDArray[np.float16]]:
    try:
        return [np.frombuffer(m.values, "<f2").reshape(-1, m.columns) for m in matrices]
    except ValueError as error:
        raise InvalidInput("A document's values do not fill whole rows.") from error
