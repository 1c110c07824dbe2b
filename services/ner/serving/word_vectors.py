"""Word vectors from the embedder, kept so that retraining and re-tagging need not ask again."""

import io
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from itertools import chain, islice

import numpy as np
from numpy.typing import NDArray

from greyling_proto.v1 import embedder_pb2 as pb

from ...common.batches import batched
from ...common.peers import Peers
from ...common.rpc import joined
from ..tagging.sentences import Sentence
from ..tagging.vectors import LAYER, encode
from ..worker import Stored
from .resources import Resources

_SENTENCES_A_CALL = 500
_DEADLINE_SECONDS = 1800  # the first call may have to download the model


@dataclass(frozen=True)
class _Embedder:
    peers: Peers
    model: str
    urgent: bool

    def words(self, sentences: Sequence[Sequence[str]], layer: int) -> list[NDArray[np.float16]]:
        request = pb.EncodeWordsRequest(
            model=self.model,
            sentences=[pb.Words(items=words) for words in sentences],
            layer=layer,
            urgent=self.urgent,
        )
        reply = self.peers.embedder.EncodeWords(request, timeout=_DEADLINE_SECONDS)
        matrix = joined(reply, pb.Matrix)
        rows = np.frombuffer(matrix.values, "<f2").reshape(-1, matrix.columns)
        return np.split(rows, np.cumsum([len(words) for words in sentences]))[:-1]


def stored(
    ner: Resources, encoder: str, groups: Sequence[tuple[str, Sequence[str]]], *, urgent: bool
) -> list[Stored | None]:
    """For each folder and its sentences, the file of their vectors. The plain CRF gets None."""
    keys = [_key(folder, encoder, texts) if encoder and texts else None for folder, texts in groups]
    missing = {
        key: [Sentence.of(text) for text in texts]
        for key, (_, texts) in zip(keys, groups, strict=True)
        if key and not ner.blobs.exists(key)
    }
    embedder = _Embedder(ner.peers, encoder, urgent)
    sentences = chain.from_iterable(missing.values())
    encoded = (s for part in batched(sentences, _SENTENCES_A_CALL) for s in encode(part, embedder))
    for key, own in missing.items():
        ner.blobs.write(key, _as_npy(islice(encoded, len(own)), sum(map(len, own))))
    return [Stored(key, ner.blobs) if key else None for key in keys]


def are_stored(ner: Resources, encoder: str, folder: str, texts: Sequence[str]) -> bool:
    return ner.blobs.exists(_key(folder, encoder, texts))


def _as_npy(sentences: Iterable[Sentence], words: int) -> Iterator[bytes]:
    """Bit by bit, since the vectors of a long report are half a gigabyte."""
    for position, sentence in enumerate(sentences):
        rows = np.asarray(sentence.vectors)
        if position == 0:
            layout = np.lib.format.header_data_from_array_1_0(np.ascontiguousarray(rows))
            layout["shape"] = words, rows.shape[1]
            np.lib.format.write_array_header_1_0(header := io.BytesIO(), layout)
            yield header.getvalue()
        yield rows.tobytes()


def load_encoder(ner: Resources, encoder: str) -> None:
    if encoder:
        _Embedder(ner.peers, encoder, urgent=False).words([["ready"]], LAYER)


def digest(*parts: object) -> str:
    return blake2b(json.dumps(parts, default=repr).encode(), digest_size=12).hexdigest()


def _key(folder: str, encoder: str, texts: Sequence[str]) -> str:
    return f"{folder}/{digest(encoder, LAYER, texts)}.npy"
