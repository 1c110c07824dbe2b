"""Sentence vectors kept between runs, since encoding costs far more than replaying.

A vector is found by its sentence's text, so an edited or renamed file, or an interrupted run,
encodes only what is new.
"""

import hashlib
import uuid
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save_file

Vectors = NDArray[np.floating]
Encode = Callable[[Sequence[str]], Vectors]

_SHARD_SENTENCES = 2000  # a few seconds' work: the step of a progress bar


class VectorCache:
    """One encoder's vectors, in float16 shards in a folder of their own under `root`."""

    def __init__(self, root: Path, encoder: str, encode: Encode) -> None:
        self._folder = root / f"{Path(encoder).name}-{_key(encoder):016x}"
        self._encode = encode

    def vectors(
        self, sentences: Sequence[str], report: Callable[[int, int], None] = lambda done, of: None
    ) -> Vectors:
        """A row per sentence. `report` hears how many of the missing ones are encoded."""
        keys = [_key(sentence) for sentence in sentences]
        texts = dict(zip(keys, sentences, strict=True))
        known = dict(self._read(np.array(keys, np.uint64)))
        missing = sorted(texts.keys() - known.keys(), key=lambda key: (len(texts[key]), key))
        for start in range(0, len(missing), _SHARD_SENTENCES):
            report(start, len(missing))
            shard = missing[start : start + _SHARD_SENTENCES]
            vectors = self._encode([texts[key] for key in shard]).astype(np.float16)
            self._write(shard, vectors)
            known.update(zip(shard, vectors, strict=True))
        return np.array([known[key] for key in keys])

    def _read(self, wanted: NDArray[np.uint64]) -> Iterator[tuple[int, Vectors]]:
        for path in sorted(self._folder.glob("*.safetensors")):
            # A damaged shard costs only the time to encode its sentences again.
            with suppress(SafetensorError), safe_open(path, "numpy") as shard:
                keys = shard.get_tensor("keys")
                if (hits := np.isin(keys, wanted)).any():
                    vectors = shard.get_tensor("vectors")[hits]
                    yield from zip(keys[hits].tolist(), vectors, strict=True)

    def _write(self, keys: Iterable[int], vectors: Vectors) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        draft = self._folder / f"{uuid.uuid4().hex}.part"
        save_file({"keys": np.fromiter(keys, np.uint64), "vectors": vectors}, draft)
        draft.replace(draft.with_suffix(".safetensors"))


def _key(text: str) -> int:
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest())
