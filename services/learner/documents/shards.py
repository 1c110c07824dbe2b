"""Sentence vectors at rest: float16 blobs, each holding a few dozen documents'."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from hashlib import blake2b

from safetensors import safe_open
from safetensors.numpy import save

from ...common.blobs import Blobs
from ...common.errors import NotFound
from ..ranking.passage import Vectors


def folder_of(collection_id: str, encoder: str) -> str:
    return f"learner/{collection_id}/vectors/{_digest([encoder])}"


def key_of(collection_id: str, encoder: str, revisions: Mapping[str, str]) -> str:
    """A retry that encodes the same texts writes over its first attempt."""
    return f"{folder_of(collection_id, encoder)}/{_digest([*revisions, *revisions.values()])}"


def write(blobs: Blobs, shard: str, vectors: Mapping[str, Vectors]) -> None:
    blobs.write(shard, save(dict(vectors)))


def read(blobs: Blobs, shards: Mapping[str, str]) -> Iterator[tuple[str, Vectors]]:
    """The vectors of each document, given its shard. Those pruned meanwhile are left out."""
    wanted = defaultdict(list)
    for document_id, shard in shards.items():
        if shard:
            wanted[shard].append(document_id)
    for shard, document_ids in wanted.items():
        yield from _load(blobs, shard, document_ids).items()


def keep_only(blobs: Blobs, shard: str, document_ids: Collection[str]) -> None:
    kept = _load(blobs, shard, document_ids)
    if kept:
        write(blobs, shard, kept)
    else:
        blobs.delete(shard)


def _load(blobs: Blobs, shard: str, document_ids: Iterable[str]) -> dict[str, Vectors]:
    try:
        with blobs.local(shard) as path, safe_open(path, "numpy") as file:
            held = set(file.keys())
            return {id_: file.get_tensor(id_) for id_ in document_ids if id_ in held}
    except NotFound, FileNotFoundError:
        return {}


def _digest(parts: Iterable[str]) -> str:
    return blake2b(" ".join(parts).encode(), digest_size=10).hexdigest()
